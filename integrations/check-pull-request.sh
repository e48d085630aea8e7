#!/usr/bin/env bash
# What the GitHub Action and the GitLab job both do, in the project's folder. They set the variables.
set -euo pipefail
: "${NUMBER:?This checks a pull request, and the pipeline was not started by one.}"

built="$(cd "$(dirname "$0")/.." && pwd)/dist/precedent.cjs"
precedent() { node "$built" "$@"; }
# A runner may be shared, so no login or record is left on it.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PRECEDENT_HOME="$scratch/home"

if [ -n "${HUB_URL:-}" ]; then
  precedent auth login --server "$HUB_URL" --with-token <<<"${HUB_TOKEN:?The hub needs a token.}"
  precedent attach
fi

check=(check-diff --base "$BASE")
status=0
precedent "${check[@]}" --fail-on rejected --format markdown >"$scratch/report.md" || status=$?
# With no report, the check itself has failed.
[ -s "$scratch/report.md" ] || exit "$status"

if [ "$FORGE" = github ]; then
  precedent "${check[@]}" --format github
  cat "$scratch/report.md" >>"$GITHUB_STEP_SUMMARY"
else
  cat "$scratch/report.md"
fi

# A fork's pipeline has no token that can write, and its result must still count.
if [ "$COMMENT" = true ]; then
  precedent pr comment "$NUMBER" "$scratch/report.md" --forge "$FORGE" --forge-url "$FORGE_URL" ||
    echo "The result could not be written on the pull request." >&2
fi
[ "$FAIL_ON_REJECTED" = false ] || exit "$status"
