import { join, relative } from "node:path";
import { PrecedentError } from "../../lib/errors.ts";
import { ancestorsOf, type WorkingFolder, workingFolderAt } from "../../lib/git-checkout.ts";
import { statIfThere } from "../../lib/stat.ts";
import { someOf } from "../../lib/text.ts";
import type { Checkout } from "./checkout.ts";
import type { FoundConfig } from "./find-agents-config.ts";
import type { Home } from "./home.ts";
import { type FollowedLog, type Pointer, readPointer, recordInRepo } from "./pointer.ts";
import { listProjects, type Project } from "./registry.ts";

export interface Located {
  project: Project;
  /** Absent when the project was named from outside its repositories. */
  checkout: Checkout | undefined;
  /** The `.precedent/agents.yaml` above the working folder, if there is one. */
  routing?: FoundConfig;
  /** The logs that the checkout at `root` follows. */
  following?: { root: string; logs: FollowedLog[] };
  /** Set where the logs can be read, but the rest of the record is on a hub and not here. It says what to do. */
  unattached?: Unresolved;
}

/** No usable project was found. The reply is guidance rather than a failure of the tool. */
export class Unresolved extends PrecedentError {}

interface Claim {
  pointer: Pointer;
  checkout: Checkout;
}

/** The project called `wanted` (an id or a name), else the one that `from` belongs to or is routed to. */
export function resolveProject(home: Home, from: WorkingFolder, wanted?: string, routing?: FoundConfig): Located {
  const projects = listProjects(home);
  const nearest = nearestClaim(home, projects, from);
  const claim = (routing && routedClaim(routing, projects, nearest, wanted)) ?? nearest;
  const claimed = projects.find(({ id }) => id === claim?.pointer.id);
  if (wanted && !(claim && [claim.pointer.id, claim.pointer.name, claimed?.name].includes(wanted))) {
    const project = projectNamed(projects, wanted);
    if (project.isInRepo) recordInRepo(join(project.folder, "../.."));
    return { project: usable(project), checkout: undefined, routing, following: followingOf(home, project) };
  }
  if (!claim) {
    throw new Unresolved("no_project", `No project is set up for ${from.cwd}.`, {
      guidance: `Run \`precedent adopt\` in the repository, or \`precedent init\` to start a project without wiring your agents. To use another project, name it with --project (over MCP, \`project\` or \`cwd\`). ${known(projects)}`,
    });
  }
  const { pointer, checkout } = claim;
  const { id, name, logs } = pointer;
  const following = logs && { root: checkout.root, logs };
  if (pointer.isInRepo || claimed?.isInRepo) {
    const project = { id, name, folder: recordInRepo(checkout.root), repos: [checkout.root], isInRepo: true };
    return { project: usable({ ...project, link: claimed?.link }), checkout, routing, following };
  }
  if (claimed) return { project: usable(claimed), checkout, routing, following };
  const missing = disconnected(pointer, "not_connected_on_this_machine", "is not on this machine");
  if (!following) throw missing;
  // A fresh clone has all of its decisions already. The rest of its record starts empty.
  const project = { id, name, folder: home.projectFolder(id), repos: [checkout.root] };
  return { project, checkout, routing, following, unattached: pointer.link && missing };
}

/** For a project that was named from elsewhere: the logs of its first repository that has any. */
function followingOf(home: Home, { id, repos }: Project): Located["following"] {
  for (const root of repos) {
    const pointer = statIfThere(root)?.isDirectory() && !home.liesIn(root) ? readPointer(root) : undefined;
    if (pointer?.id === id && pointer.logs) return { root, logs: pointer.logs };
  }
  return undefined;
}

/** The nearest folder at or above `cwd` that has a pointer or is registered. A worktree counts as its main checkout. */
export function findClaim(home: Home, projects: Project[], cwd: string): Claim | undefined {
  return nearestClaim(home, projects, requireFolder(cwd));
}

export function requireFolder(cwd: string): WorkingFolder {
  const folder = workingFolderAt(cwd);
  if (folder) return folder;
  throw new Unresolved("no_project", `${cwd} is not a folder.`, {
    guidance: "Pass the repository's absolute path as `cwd`.",
  });
}

function nearestClaim(home: Home, projects: Project[], { cwd, git }: WorkingFolder): Claim | undefined {
  const claimOf = (folder: string): Pointer | undefined =>
    (home.liesIn(folder) ? undefined : readPointer(folder)) ?? projects.find(({ repos }) => repos.includes(folder));
  for (const root of ancestorsOf(cwd)) {
    const inWorktree = git && git.mainRoot !== git.root && root.length >= git.root.length;
    const pointer = claimOf(root) ?? (inWorktree ? claimOf(join(git.mainRoot, relative(git.root, root))) : undefined);
    if (pointer) return { pointer, checkout: { cwd, root, git } };
  }
  return undefined;
}

/** A pointer below the monorepo's root beats a route. A routed project's paths start from that root, wherever it is used. */
function routedClaim(
  routing: FoundConfig,
  projects: Project[],
  nearest: Claim | undefined,
  wanted?: string,
): Claim | undefined {
  const { config, checkout } = routing;
  const listed = (id: string | undefined) => config.routes.find((route) => route.id === id);
  const isNearer = nearest && nearest.checkout.root.length > checkout.root.length;
  const route = wanted
    ? config.routes.find(({ id, name }) => [id, name, projects.find((one) => one.id === id)?.name].includes(wanted))
    : ((isNearer ? undefined : routing.route()) ?? listed(nearest?.pointer.id));
  const isSame = nearest?.pointer.id === route?.id && nearest?.checkout.root === checkout.root;
  return route && { pointer: { ...route, logs: isSame ? nearest?.pointer.logs : undefined }, checkout };
}

export function projectNamed(projects: Project[], wanted: string): Project {
  const byId = projects.filter(({ id }) => id === wanted.toUpperCase());
  const matches = byId.length > 0 ? byId : projects.filter(({ name }) => name === wanted);
  const [project, other] = matches;
  if (project && !other) return project;
  if (!project)
    throw new Unresolved("unknown_project", `There is no project ${JSON.stringify(wanted)}.`, {
      guidance: known(projects),
    });
  throw new Unresolved("ambiguous_project", `${matches.length} projects are named ${JSON.stringify(wanted)}.`, {
    guidance: `Give one of their ids: ${matches.map(({ id, repos }) => `${id} (${repos[0] ?? "no repository"})`).join(", ")}.`,
  });
}

function usable(project: Project): Project {
  const stats = statIfThere(project.folder);
  if (stats?.isDirectory()) return project;
  if (project.isInRepo) {
    throw new Unresolved(
      "no_record_on_branch",
      `The record is kept in the repository, and ${project.folder} is not there.`,
      {
        guidance: "Merge or check out a branch that has it.",
      },
    );
  }
  throw stats
    ? disconnected(project, "connected_record_invalid", `is not a folder: ${project.folder}`)
    : disconnected(project, "connected_record_missing", `is missing from ${project.folder}`);
}

function disconnected({ id, name, link }: Pointer, reasonCode: string, problem: string): Unresolved {
  return new Unresolved(
    "disconnected_project",
    `The record of project ${JSON.stringify(name.slice(0, 100))} ${problem}.`,
    {
      guidance: link
        ? "It is on a hub. Run `precedent attach` in the repository to fetch it."
        : "Run `precedent reconnect` in the repository to locate a copy of it, or to start it empty. " +
          "To have it in every clone and in CI, whoever has it runs `precedent init --in-repo` and commits .precedent/.",
      fields: {
        project_id: id,
        project_name: name,
        project_mode: link ? "cloud" : "local",
        reason_code: reasonCode,
        recovery_actions: link ? ["locate", "restore", "continue"] : ["locate", "continue"],
      },
    },
  );
}

function known(projects: Project[]): string {
  if (projects.length === 0) return "This machine has no projects yet.";
  const names = projects.map(({ name }) => JSON.stringify(name));
  return `Projects on this machine: ${someOf(names, 10)}.`;
}
