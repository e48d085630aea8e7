/** Every way to install or run a package has one of these words. A test holds them to the table of package managers. */
const INSTALLS =
  /(?<![\w.-])(?:\w*install|Install-\w+|add|require|req|dlx|inject|[npb]{1,2}u?[mn]?x|uvx|pipx|docker|podman|nerdctl|helm|kubectl|pacman|yay|paru|npm|pnpm|yarn|bun|deno|go|uv|zypper|mvnw?|mise)(?![\w-])/i;

/** Text of the command's own may reach a file: by `>` to anything but a stream or the null device, or by `tee`. */
const WRITES = /\b(?:cat|echo|printf)\b[\s\S]*?>(?![>\s]*(?:&|\/dev\/))|\btee\b/;

/** False if the command cannot be bringing anything in. It needs no parser, and most commands end here. */
export function mayBringIn(command: string): boolean {
  return (INSTALLS.test(command) && !ROUTINE.test(command)) || WRITES.test(command.slice(0, 20_000));
}

/** A package manager's everyday work, alone on its line but for `cd` and for cutting its output short. */
const ROUTINE =
  /^\s*(?:cd [\w./~-]+ && )?(?:git add|(?:npm|pnpm|yarn|bun) (?:run|test|build|lint|start|ci|ls|view|install(?=\s*$))|go (?:test|build|vet|fmt|mod tidy)|docker (?:ps|logs|images|build|compose)|kubectl (?:get|describe|logs)|mvnw? (?:test|clean|verify))(?: [\w ./:=@,-]*)?(?:2>&1)?(?: *\| *(?:head|tail)[\w -]*)?\s*$/;
