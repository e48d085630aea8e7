import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { listProjects } from "../../core/projects/registry.ts";
import { findSecrets } from "../../core/store/secrets.ts";
import { Git } from "../../lib/git.ts";
import { ancestorsOf, findGitCheckout } from "../../lib/git-checkout.ts";
import { forgeLoginFolders } from "../forges/logins.ts";
import type { Confinement } from "../hosts/driver/driver.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { isWithin } from "../hosts/inside.ts";
import { isBuildVariable, programPaths, SYSTEM_FOLDERS, toolchainPaths } from "./build-needs.ts";
import type { Flags } from "./flags.ts";
import { TREE_PREFIX } from "./process-tree.ts";

/** Where git, ssh and the hosts keep logins, from the user's home. Opening a folder above one does not open it. */
const LOGINS = [
  ...[".ssh", ".netrc", ".git-credentials", ".config/git/credentials"],
  ...HOSTS.flatMap(({ driver }) => driver?.loginFiles ?? []),
];
/** A password or a token in a URL, or the header that a CI job's checkout leaves. */
const LOGIN_IN_CONFIG = /:\/\/(?:[^/\s:@]*:[^/\s@]+|[\w-]{32,})@|^\s*extraheader\s*=/im;
/** The supervisor sets these for the run. */
const RUN_VARIABLE = new RegExp(`^(?:PRECEDENT_(?:HOME|TASK)$|${TREE_PREFIX}|GIT_(?:AUTHOR|COMMITTER)_)`);

interface Place {
  home: Home;
  cwd: string;
  flags: Pick<Flags, "allow_read" | "allow_env">;
  executable: string;
  worktrees: { root: string } | undefined;
}

/**
 * All is hidden but the system's folders, what a build needs and what the operator opened. The repository is read-only,
 * or a command could move a person's branch, or leave a program for git to run later.
 */
export function confinementOf(place: Place, folder: string, env: NodeJS.ProcessEnv): Confinement {
  const { home, cwd, flags, executable, worktrees } = place;
  const open = realPathOf(folder);
  const git = findGitCheckout(cwd);
  const repository = existing(git ? [git.commonFolder] : []);
  const granted = existing(grantedPaths(place));
  const toolchains = existing(toolchainPaths(env));
  // Version managers such as nvm are clones too.
  const checkouts = existing(checkoutsNear(place)).filter((path) => !toolchains.includes(path));
  const personal = [...checkouts, ...existing([homedir(), ...(worktrees ? [worktrees.root] : [])])];
  // A PATH may name the home folder, or a checkout.
  const needed = [...toolchains, ...existing(programPaths(env)), installationOf(executable)].filter(
    (path) => !personal.some((one) => isWithin(one, path)),
  );
  const secret = existing([
    home.path,
    ...LOGINS.map((path) => join(homedir(), path)),
    ...forgeLoginFolders(git?.commonFolder),
    ...(git ? configsIn(git.commonFolder).filter(holdsLogin) : []),
    ...(git && !worktrees ? untrackedEnvFiles(open) : []),
  ]).filter((path) => !granted.includes(path) || path === realPathOf(home.path));
  const closed = [...dataFolders(), ...personal].filter((path) => !granted.some((one) => isWithin(path, one)));

  const isReadable = new Map([
    ...closed.map((path) => [path, false] as const),
    ...[...needed, ...repository, ...granted].map((path) => [path, true] as const),
    ...secret.map((path) => [path, false] as const),
    [open, true],
  ]);
  const isInReadable = (path: string): boolean =>
    isReadable.get([...ancestorsOf(dirname(path))].find((one) => isReadable.has(one)) ?? sep) ?? true;
  // An entry that only repeats what holds around it would cost each command a mount.
  const exceptions = [...isReadable].filter(([path, may]) => path !== open && may !== isInReadable(path));
  const isShown = (name: string): boolean =>
    isBuildVariable(name) || RUN_VARIABLE.test(name) || (flags.allow_env ?? []).includes(name);
  return {
    open,
    hidden: exceptions.filter(([, may]) => !may).map(([path]) => path),
    readable: exceptions.filter(([, may]) => may).map(([path]) => path),
    readOnly: worktrees ? repository : [],
    granted,
    variables: {
      shown: Object.keys(env).filter(isShown),
      hidden: Object.keys(env).filter((name) => !isShown(name)),
      shownPrefix: TREE_PREFIX,
    },
  };
}

/** A shell leaves the `~` of `--allow-read=~/x` as it is. */
export function grantedPaths({ cwd, flags }: Pick<Place, "cwd" | "flags">): string[] {
  return (flags.allow_read ?? []).map((path) => resolve(cwd, path.replace(/^~(?=\/|$)/, homedir)));
}

/**
 * For a host with a sandbox, which can withhold only a variable with a plain name. A link on the PATH is followed, since
 * it may lie in a hidden folder.
 */
export function sandboxEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = env.PATH?.split(delimiter).map((folder) => (isAbsolute(folder) ? realPathOf(folder) : folder));
  const named = Object.entries(env).filter(([name]) => isVariableName(name));
  return { ...Object.fromEntries(named), PATH: folders?.join(delimiter) };
}

export function isVariableName(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}

/** Links are followed, as far as the path exists. */
export function realPathOf(path: string): string {
  const nearest = [...ancestorsOf(path)].find((one) => existsSync(one)) ?? sep;
  return join(realpathSync(nearest), relative(nearest, path));
}

function existing(paths: string[]): string[] {
  return paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
}

/** Such as `/home`, `/srv` and `/mnt`. */
function dataFolders(): string[] {
  const folders = readdirSync(sep, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !SYSTEM_FOLDERS.includes(entry.name))
    .map(({ name }) => join(sep, name));
  return existing([...folders, "/var/www"]);
}

/** This clone, its worktrees, the clones beside it and those of other projects. They may lie in a system folder. */
function checkoutsNear({ home, cwd }: Place): string[] {
  const registered = listProjects(home).flatMap(({ repos }) => repos);
  const git = findGitCheckout(cwd);
  if (!git) return registered;
  const parent = dirname(git.mainRoot);
  const beside = readdirSync(parent).map((name) => join(parent, name));
  const listing = new Git(cwd).attempt(["worktree", "list", "--porcelain"]) ?? "";
  return [
    ...[git.root, ...registered],
    ...beside.filter((path) => existsSync(join(path, ".git"))),
    ...(listing.match(/(?<=^worktree ).+/gm) ?? []),
  ];
}

/** The settings of a repository, of its worktrees and of its submodules, whose names may have slashes. */
function configsIn(folder: string): string[] {
  const isRepository = existsSync(join(folder, "HEAD"));
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isFile()) return /^config(?:\.worktree)?$/.test(entry.name) ? path : [];
    return entry.isDirectory() && (!isRepository || /^(?:modules|worktrees)$/.test(entry.name)) ? configsIn(path) : [];
  });
}

/** Only such a file is hidden, since git may not run without it. */
function holdsLogin(config: string): boolean {
  const text = readFileSync(config, "utf8");
  return LOGIN_IN_CONFIG.test(text) || findSecrets(text).length > 0;
}

/** Without a worktree the model reads the operator's own checkout. */
function untrackedEnvFiles(folder: string): string[] {
  return new Git(folder).fields(["ls-files", "--others", "-z", ":(glob)**/.env*"]).map((file) => join(folder, file));
}

/** A host starts its own programs again inside its sandbox. */
function installationOf(executable: string): string {
  const file = realpathSync(executable);
  return /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? dirname(file);
}
