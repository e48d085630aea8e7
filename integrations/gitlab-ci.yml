# Copy into .gitlab-ci.yml, or include it. Set PRECEDENT_REPOSITORY to the URL that you clone Precedent from, and
# PRECEDENT_REF to a commit. The comment needs GITLAB_TOKEN, with the scope `api`: a job's own token cannot write one.
# Do not mark these variables as protected, or a merge request's pipeline does not get them.
precedent:
  image: node:22-trixie
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # Two jobs at once could each add the comment.
  resource_group: precedent-$CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: "0"
    BASE: origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
    NUMBER: $CI_MERGE_REQUEST_IID
    FORGE: gitlab
    FORGE_URL: $CI_MERGE_REQUEST_PROJECT_URL
    FAIL_ON_REJECTED: "true"
    COMMENT: "true"
  before_script:
    - command -v glab || (apt-get update -qq && apt-get install -y -qq glab)
    - tool=$(mktemp -d)
    - git -C "$tool" init -q
    - git -C "$tool" fetch -q --depth 1 "${PRECEDENT_REPOSITORY:?}" "${PRECEDENT_REF:?}"
    - git -C "$tool" checkout -q FETCH_HEAD
    - (cd "$tool" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build)
  script:
    # A fork's pipeline runs in the fork, whose own target branch may be stale or missing.
    - target=origin
    - '[ "$CI_PROJECT_PATH" = "$CI_MERGE_REQUEST_PROJECT_PATH" ] || target="${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}$CI_MERGE_REQUEST_PROJECT_PATH.git"'
    - git fetch -q "$target" "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/$BASE"
    - bash "$tool/integrations/check-pull-request.sh"
