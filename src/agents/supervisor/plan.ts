import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { listProjects } from "../../core/projects/registry.ts";
import { repositoryNames } from "../../core/projects/repository-name.ts";
import { findClaim } from "../../core/projects/resolve.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import type { Budget } from "../../hub/board/allowance.ts";
import type { Member } from "../../hub/data/tables/team.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import { findGitCheckout, type GitCheckout } from "../../lib/git-checkout.ts";
import type { GitCopy } from "../../record/replicas/git-copy/protocol.ts";
import type { LocalSession } from "../../record/session/local-session.ts";
import { COMMAND_PATIENCE_MS, retrying } from "../forges/api.ts";
import { forgeFor, repositoryOf } from "../forges/find-forge.ts";
import type { Forge } from "../forges/forge.ts";
import { forgeLoginFolders, isForgeLogin } from "../forges/logins.ts";
import { checkRepository } from "../forges/pull-requests.ts";
import { FILE_READERS, parseAllow, type Rule, ruleText, runsCommands, writers } from "../hosts/driver/allow.ts";
import type { Endpoint, HostDriver } from "../hosts/driver/driver.ts";
import { isWithin } from "../hosts/inside.ts";
import { confinementOf, grantedPaths, isVariableName, realPathOf } from "./confinement.ts";
import { parseDuration } from "./duration.ts";
import { executableOf, loadDriver } from "./find-host.ts";
import type { Flags } from "./flags.ts";
import { AgentHub } from "./hub.ts";
import { requireAgent } from "./identity.ts";
import { chooseLogin } from "./login.ts";
import { loginOf } from "./login-by-email.ts";
import { OwnRecord } from "./own-record.ts";
import { Repository } from "./repository.ts";

const PURGED_FOLDERS = [tmpdir(), "/tmp", "/var/tmp", "/dev/shm", "/run"];

export interface Worktrees {
  repository: Repository;
  git: GitCheckout;
  root: string;
  /** The project's folder within the repository, ending in a slash, or empty. */
  prefix: string;
  /** The remote that has the default branch, and the one that has agents' branches. */
  baseRemote: string;
  branchRemote: string;
}

/** What a supervisor works with, all of it checked before the first task is taken. */
export interface Plan {
  home: Home;
  cwd: string;
  flags: Flags;
  hub: AgentHub;
  endpoints: Endpoint[];
  agent: Member;
  project: { id: string; name: string; copy?: GitCopy };
  ownRecord: OwnRecord | undefined;
  /** What tasks may call this checkout. Absent outside one. */
  repositories: string[] | undefined;
  driver: HostDriver;
  executable: string;
  rules: Rule[];
  timeoutMs: number;
  runBudget: Budget;
  dayBudget: Budget;
  worktrees: Worktrees | undefined;
  /** With `--pr`. */
  forge: Forge | undefined;
}

export async function planOf(given: Flags, session: LocalSession, toolNames: readonly string[]): Promise<Plan> {
  const { home, cwd } = session;
  const flags = given.pr ? { ...given, worktree: true, push: true } : given;
  if (process.platform === "win32")
    throw new Refusal("unsupported", "A supervisor needs Linux or macOS to end an agent's processes. Run it in WSL.");
  const rules = parseAllow(flags.allow ?? []);
  const driver = await loadDriver(flags.host);
  checkFlags(flags, rules);
  const timeoutMs = parseDuration("--timeout", flags.timeout);
  const claim = findClaim(home, listProjects(home), cwd);
  const git = findGitCheckout(cwd);
  const root =
    claim?.checkout.git && !relative(claim.checkout.git.root, claim.checkout.root).startsWith("..")
      ? claim.checkout.root
      : git?.root;
  const worktrees = flags.worktree ? await worktreesOf(flags, home, cwd, git, root) : undefined;
  const folder = worktrees ? join(worktrees.root, worktrees.prefix) : cwd;
  const executable = executableOf(flags.host, "--host");
  if (flags.sandbox) checkOpenings({ cwd, flags, home }, rules);
  const place = { home, cwd, flags, executable, worktrees };
  driver.check(rules, flags.sandbox ? confinementOf(place, folder, process.env) : undefined, executable);

  const login = flags.as?.includes("@")
    ? await loginOf(home, flags.as, flags.server)
    : chooseLogin(home, flags.as, flags.server);
  const anywhere = new AgentHub(home, login);
  const identity = await anywhere.call("whoami", {});
  requireAgent(identity);
  const project = await projectOf(anywhere, flags.project, claim?.pointer);
  const hub = new AgentHub(home, login, project.id);
  const endpoints = hub.endpoints(identity.scopes, toolNames);
  await hub.checkEndpoints(endpoints);
  return {
    ...{ home, cwd, flags, hub, endpoints, project, driver, executable, rules, timeoutMs, worktrees },
    agent: identity.member,
    forge: flags.pr && worktrees ? await forgeOf(flags, worktrees) : undefined,
    ownRecord: OwnRecord.of(session, claim?.pointer, project),
    repositories: root === undefined ? undefined : [...new Set(repositoryNames({ cwd, root, git }))],
    runBudget: { dollars: flags.run_budget, tokens: flags.run_tokens },
    dayBudget: { dollars: flags.day_budget, tokens: flags.day_tokens },
  };
}

function checkFlags(flags: Flags, rules: Rule[]): void {
  const [writer] = writers(rules);
  if (writer && !flags.worktree) {
    throw new UsageError(`${ruleText(writer)} can write files, so it needs --worktree.`, {
      guidance: "Without one, the agent would work in your own checkout.",
    });
  }
  const needy = (["worktree_root", "prepare", "push"] as const).find((name) => flags[name]);
  if (needy && !flags.worktree) throw new UsageError(`--${needy.replace("_", "-")} needs --worktree.`);
  if (!flags.sandbox && !runsCommands(rules)) throw new UsageError("--no-sandbox needs --allow Bash.");
  if (flags.push_remote && !flags.push) throw new UsageError("--push-remote needs --push.");
  if ((flags.forge || flags.forge_url) && !flags.pr) throw new UsageError("--forge and --forge-url need --pr.");
}

async function forgeOf(flags: Flags, { git, baseRemote, branchRemote }: Worktrees): Promise<Forge> {
  const forge = forgeFor(await repositoryOf(git.root, flags, baseRemote, branchRemote));
  await retrying(COMMAND_PATIENCE_MS, () => checkRepository(forge));
  return forge;
}

function checkOpenings({ cwd, flags, home }: Pick<Plan, "cwd" | "flags" | "home">, rules: Rule[]): void {
  for (const path of grantedPaths({ cwd, flags })) {
    if (!existsSync(path)) throw new UsageError(`--allow-read names ${path}, which does not exist.`);
    if (liesIn(path, home.path)) throw new UsageError(`--allow-read cannot open ${home.path}, which holds tokens.`);
  }
  const logins = flags.pr ? forgeLoginFolders(findGitCheckout(cwd)?.commonFolder) : [];
  const opensLogin = grantedPaths({ cwd, flags }).some((path) => logins.some((folder) => liesIn(path, folder)));
  if (opensLogin || (flags.pr && flags.allow_env?.some(isForgeLogin)))
    throw new UsageError("With --pr the model cannot be given the login of gh or glab, with which it could merge.");
  if (flags.allow_env?.some((name) => !isVariableName(name)))
    throw new UsageError("--allow-env takes the name of one variable, without a value. Repeat it for more.");
  if (!flags.worktree && rules.some(({ tool }) => FILE_READERS.includes(tool)) && liesIn(homedir(), cwd)) {
    throw new UsageError(`The model could read all of ${cwd}, and with it your home folder.`, {
      guidance: "Start the supervisor in a repository.",
    });
  }
}

async function worktreesOf(
  flags: Flags,
  home: Home,
  cwd: string,
  git: GitCheckout | undefined,
  projectRoot = "",
): Promise<Worktrees> {
  if (!git) throw new Refusal("no_checkout", `--worktree needs a git repository, and ${cwd} is not in one.`);
  const repository = new Repository(home, git);
  const remotes = await repository.remotes();
  const branchRemote = flags.push_remote ?? (remotes.length === 1 ? (remotes[0] as string) : "origin");
  if (!remotes.includes(branchRemote)) {
    throw new Refusal("no_remote", `This repository has no remote called ${branchRemote}.`, {
      guidance: "A worktree starts from the remote's default branch. Add one with `git remote add`.",
    });
  }
  const root = flags.worktree_root
    ? resolve(cwd, flags.worktree_root)
    : join(home.path, "worktrees", basename(git.mainRoot));
  const purged = PURGED_FOLDERS.find((folder) => liesIn(root, folder));
  if (purged && !liesIn(root, home.path)) {
    throw new Refusal("temporary_folder", `The system empties ${purged}, and a worktree may hold unsaved work.`, {
      guidance: "Choose another --worktree-root, or leave it out.",
    });
  }
  const folder = relative(git.root, projectRoot);
  const baseRemote = remotes.includes("origin") ? "origin" : branchRemote;
  return { repository, git, root, prefix: folder && `${folder}/`, baseRemote, branchRemote };
}

function liesIn(path: string, folder: string): boolean {
  return isWithin(realPathOf(path), realPathOf(folder));
}

/** The one that was named; else the one that this checkout belongs to; else the agent's only one. */
async function projectOf(hub: AgentHub, named: string | undefined, pointer: Plan["project"] | undefined) {
  const { projects } = await hub.call("list_projects", {});
  const wanted = named === undefined ? pointer : { id: named, name: named };
  const byId = projects.filter(({ id }) => id === wanted?.id);
  const byName = projects.filter(({ name }) => !wanted || name.toLowerCase() === wanted.name.toLowerCase());
  const [only, ...others] = byId.length > 0 ? byId : byName;
  if (only && others.length === 0) return { id: only.id, name: only.name, copy: only.copy };
  const known = projects.map(({ name }) => quoteLine(name, 60)).join(", ");
  const problem = only
    ? "several projects that would fit"
    : `no project${wanted ? ` ${quoteLine(wanted.name, 60)}` : ""}`;
  throw new Refusal("no_project", `The agent is in ${problem}.`, {
    guidance: known ? `Name one with --project: ${known}.` : "Add it to one with `precedent add-project-member`.",
  });
}
