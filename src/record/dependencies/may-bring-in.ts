/** Every way to install or run a package by name has one of these verbs, and one of the programs below. */
const INSTALLS =
  /\b(?:b?install|easy_install|it|add|require|req|dlx|inject|p?npx|bunx|uvx|pipx|pacman|yay|paru|i|in|a|r|x|use|create|init|exec|get|pull|run|upgrade|edit|set)\b/;
const MANAGERS =
  /\b(?:c?npm|p?npx|pnpm|yarn|bunx?|deno|expo|ng|volta|m?pip[\d.]*|pipenv|pipx|easy_install|uvx?|poetry|pdm|rye|pixi|(?:micro)?mamba|conda|cargo|go|gem|bundler?|composer|symfony|dotnet|nuget|paket|dart|flutter|mix|mvnw?|apt|aptitude|apk|(?:micro)?dnf|yum|zypper|brew|port|snap|choco|scoop|winget|pkg|mise|asdf|helm|kubectl|docker|podman|nerdctl|pacman|yay|paru)\b/;

/** It has such a word, and is what package managers do most of the day. */
const ROUTINE = /\b(?:git add|(?:npm|pnpm|yarn|bun|cargo) run|kubectl get)\b/g;

/** Text of the command's own may reach a file: by `>` to anything but a stream or the null device, or by `tee`. */
const REDIRECTS = />(?![>\s]*(?:&|\/dev\/))|\btee\b/;

/** False if the command cannot be bringing anything in. It needs no parser, and most commands end here. */
export function mayBringIn(command: string): boolean {
  const rest = command.replace(ROUTINE, "");
  if (MANAGERS.test(rest) && INSTALLS.test(rest)) return true;
  return /install-package/i.test(rest) || (REDIRECTS.test(rest) && /\b(?:cat|echo|printf|tee)\b/.test(rest));
}
