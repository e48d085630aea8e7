import type { Ecosystem } from "./dependency.ts";
import {
  condaPackage,
  goModule,
  helmChart,
  image,
  mavenArtifact,
  npmPackage,
  pythonPackage,
  type Specifier,
  specifier,
} from "./specifiers.ts";

/** One way to install, pull or run packages. */
export interface Installer {
  program: RegExp;
  /** The subcommands, with a space after each. Options may stand among them. */
  verb: RegExp;
  read: Specifier;
  /** Which operands after the verb are packages: by default all. What follows the `first` are its own arguments. */
  takes?: "first" | "last" | "none";
  /** The options whose value is the next word, with spaces between them. */
  withValue?: string;
  /** The options whose value is a package. */
  naming?: string;
  /** The options with which nothing new is installed. */
  idle?: string;
}

const plain = (ecosystem: Ecosystem): Specifier => specifier(ecosystem, /^(\w[\w.+-]*)(?:(?:[@:]|[<>~]?=+)(.*))?$/);
const system = specifier("system", /^(?:\w[\w-]*\/[\w-]+\/)?(\w[\w.+-]*)(?:[@=:/](.*))?$/);
const ANY = /^/;

const NPM =
  "--prefix -C --dir --cwd --filter -F --workspace --registry --tag --omit --include --cache --loglevel --save-prefix --config";
const PIP = `-r --requirement --requirements -c --constraint -t --target -i --index-url --extra-index-url --index -f --find-links
  --prefix --root --python -p --platform --python-version --no-binary --only-binary --trusted-host --cache-dir --proxy --timeout
  --group -G --optional --extra -E --extras --source --project --directory -C --package --upgrade-strategy --progress-bar --script`;
const CONTAINER_SWITCHES =
  /^-[ditPqa]+$|^--(?:rm|detach|interactive|tty|privileged|init|read-only|publish-all|quiet|all-tags|no-healthcheck|replace)$/;

export const INSTALLERS: Installer[] = [
  {
    program: /^(?:npm|cnpm)$/,
    verb: /^(?:i|in|install|add|it|install-test) /,
    read: npmPackage,
    withValue: `${NPM} -w`,
  },
  { program: /^(?:pnpm|bun)$/, verb: /^(?:i|install|add|a) /, read: npmPackage, withValue: NPM },
  { program: /^yarn$/, verb: /^(?:global |workspace \S+ )?add /, read: npmPackage, withValue: NPM },
  {
    program: /^(?:npm|pnpm|yarn|bun)$/,
    verb: /^(?:create|init) /,
    read: npmPackage,
    takes: "first",
    withValue: `${NPM} -w`,
  },
  {
    program: /^(?:npm|pnpm)$/,
    verb: /^pkg set /,
    read: specifier("npm", /^\w*[dD]ependencies[.[]([@\w./-]+)\]?=(.*)/),
  },
  { program: /^deno$/, verb: /^(?:add|install|i) /, read: npmPackage },
  { program: /^(?:npx|bunx|pnpx)$/, verb: /^(?:expo install|(?:jsr|nypm|astro|ng) add) /, read: npmPackage },
  { program: /^(?:expo|ng|volta)$/, verb: /^(?:install|add) /, read: npmPackage },
  {
    program: /^(?:npx|bunx|pnpx)$/,
    verb: ANY,
    read: npmPackage,
    takes: "first",
    naming: "-p --package",
    idle: "--no-install --no",
  },
  {
    program: /^(?:npm|pnpm|yarn|bun)$/,
    verb: /^(?:dlx|x) /,
    read: npmPackage,
    takes: "first",
    withValue: NPM,
    naming: "-p --package",
  },
  { program: /^npm$/, verb: /^exec /, read: npmPackage, takes: "first", withValue: `${NPM} -w`, naming: "--package" },
  {
    program: /^(?:pip[\d.]*|pipenv|pipx|easy_install)$/,
    verb: /^(?:install|inject \S+) /,
    read: pythonPackage,
    withValue: PIP,
  },
  {
    program: /^(?:uv|poetry|pdm|rye|pixi)$/,
    verb: /^(?:add|self add|(?:pip|tool|global) install) /,
    read: pythonPackage,
    withValue: PIP,
  },
  { program: /^uvx$/, verb: ANY, read: pythonPackage, takes: "first", withValue: PIP, naming: "--from --with" },
  { program: /^uv$/, verb: /^run /, read: pythonPackage, takes: "none", withValue: PIP, naming: "--with" },
  { program: /^uv$/, verb: /^tool run /, read: pythonPackage, takes: "first", withValue: PIP, naming: "--from --with" },
  { program: /^pipx$/, verb: /^run /, read: pythonPackage, takes: "first", withValue: PIP, naming: "--spec" },
  {
    program: /^(?:conda|mamba|micromamba)$/,
    verb: /^(?:install|create) /,
    read: condaPackage,
    withValue: "-n --name -c --channel -p --prefix -f --file --clone",
  },
  {
    program: /^cargo$/,
    verb: /^(?:\+\S+ )?(?:add|b?install) /,
    read: plain("cargo"),
    withValue:
      "-F --features -p --package --rename --path --git --branch --tag --rev --target --version --manifest-path --registry",
  },
  { program: /^go$/, verb: /^(?:get|install) /, read: goModule, withValue: "-C -tags -modfile" },
  { program: /^go$/, verb: /^run /, read: (text) => (text.includes("@") ? goModule(text) : undefined), takes: "first" },
  { program: /^go$/, verb: /^mod edit /, read: goModule, takes: "none", naming: "-require" },
  {
    program: /^(?:gem|bundler?)$/,
    verb: /^(?:add|install) /,
    read: plain("gem"),
    withValue:
      "-v --version -g --group -s --source -r --require -i --install-dir -j --jobs --retry --path --without --with --git --github --branch --gemfile",
  },
  {
    program: /^(?:composer|symfony)$/,
    verb: /^(?:global |composer )?(?:require|req|r) /,
    read: specifier("composer", /^(\w[\w.-]*\/[\w.-]+)(?:[:= ](.*))?$/),
    withValue: "-d --working-dir",
  },
  {
    program: /^(?:dotnet|nuget|paket)$/,
    verb: /^(?:add (?:\S+ )?package|package add|tool install|install) /,
    read: plain("nuget"),
    withValue: "-v --version -Version -f --framework -s --source --project --tool-path",
  },
  { program: /^Install-Package$/i, verb: ANY, read: plain("nuget"), takes: "first" },
  { program: /^(?:dart|flutter)$/, verb: /^pub add /, read: (text) => plain("pub")(text.replace(/^dev:/, "")) },
  { program: /^mix$/, verb: /^(?:igniter|archive)\.install (?:hex )?/, read: plain("hex") },
  {
    program: /^mvnw?$/,
    verb: /^dependency:(?:get|add) /,
    read: (text) => mavenArtifact(text) ?? plain("maven")(text),
    takes: "none",
    naming: "-Dartifact -DartifactId -Dgav",
  },
  {
    program: /^(?:apt|apt-get|aptitude|apk|dnf|microdnf|yum|zypper|brew|port|snap|choco|scoop|winget|pkg)$/,
    verb: /^(?:install|add|in) /,
    read: system,
    withValue: "-o -t --target-release --virtual -X --repository --channel --version --source",
    idle: "--only-upgrade --simulate -s",
  },
  { program: /^(?:mise|asdf)$/, verb: /^(?:use|install|plugin add) /, read: system },
  {
    program: /^helm$/,
    verb: /^(?:install|upgrade|pull) /,
    read: helmChart,
    takes: "last",
    withValue:
      "-n --namespace -f --values --set --set-string --set-file --set-json --version --repo --timeout --kube-context --kubeconfig -d --destination --untardir",
  },
  {
    program: /^kubectl$/,
    verb: /^(?:run|create) /,
    read: image,
    takes: "none",
    withValue: "-n --namespace",
    naming: "--image",
  },
  {
    program: /^(?:docker|podman|nerdctl)$/,
    verb: /^(?:container |image |service )?(?:run|pull|create) /,
    read: image,
    takes: "first",
  },
  { program: /^(?:pacman|yay|paru)$/, verb: ANY, read: system },
];

/** Whether the word after this option is its value. */
export function takesValue({ read, withValue = "", naming = "" }: Installer, option: string): boolean {
  // Nearly all of Docker's options do.
  if (read === image && !naming) return !CONTAINER_SWITCHES.test(option) && /^-\w$|^--|^-[dit]+[pev]$/.test(option);
  return isAmong(option, `${withValue} ${naming}`);
}

export function isAmong(option: string, options = ""): boolean {
  return options.split(/\s+/).includes(option);
}
