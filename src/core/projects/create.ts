import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { ulid } from "ulid";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import type { Cause } from "../store/store.ts";
import type { Home } from "./home.ts";
import { LocalRecord } from "./local-record.ts";
import { type Pointer, pointerFile, RECORD_IN_REPO, readPointer, recordInRepo, writePointer } from "./pointer.ts";
import { type Project, type Registry, updateRegistry } from "./registry.ts";

export interface NewProject {
  name: string;
  /** Given when a pointer or an imported record already has one. */
  id?: string;
  repos: string[];
  /** Documents by path. A project starts with `scaffoldOf(name)` unless told otherwise. */
  documents?: Record<string, string>;
  /** Takes the repositories even if they belong to another project, whose record is left as it is. */
  force?: boolean;
  /** Keeps the record in the first repository, which is then the only one. */
  isInRepo?: boolean;
}

export function scaffoldOf(name: string): Record<string, string> {
  return {
    "project.md": `# ${name}\n\n<!-- What this project does and for whom, its goals, non-goals and hard constraints. Agents read this first. -->\n`,
    "stack.md": "# Stack\n\n<!-- One bullet for each technology, written as: - **Name** - what it is used for -->\n",
    "state_current.md": "# Current State\n\n_(No state recorded yet.)_\n",
    "open-questions.md": "# Open Questions\n",
  };
}

/** The folder that `init` takes by default: the top of the git working tree, else `cwd`. */
export function defaultRepo(cwd: string): string {
  const real = realpathSync.native(cwd);
  return findGitCheckout(real)?.root ?? real;
}

export function defaultName(repo: string): string {
  return basename(lastingPathOf(repo)).replace(/\.git$/, "");
}

export async function createProject(home: Home, cause: Cause, options: NewProject): Promise<Project> {
  const { name, id = ulid(), documents = scaffoldOf(name), force = false, isInRepo } = options;
  checkName(name);
  return updateRegistry(home, async (registry) => {
    const known = registry.projects[id];
    // A record that is in its repository already stays linked, here and for teammates.
    const kept = isInRepo && known?.mode === "repo" ? known : undefined;
    registry.projects[id] = { ...kept, name, mode: "local", repo_paths: known?.repo_paths ?? [] };
    const repos = options.repos.map((repo) => claim(home, registry, id, repo, force));
    const [holder] = isInRepo ? repos : [];
    const folder = holder ? recordInRepo(holder) : home.projectFolder(id);
    if (holder)
      Object.assign(registry.projects[id], { mode: "repo", store_path: join(lastingPathOf(holder), RECORD_IN_REPO) });
    mkdirSync(join(folder, "decisions"), { recursive: true });
    const record = await LocalRecord.open(home, { id, folder, isInRepo });
    try {
      await record.store.transact(cause, async (draft) => {
        draft.summary = name;
        for (const [path, text] of Object.entries(documents))
          if (!existsSync(join(folder, path))) draft.write(path, text);
      });
    } finally {
      record.close();
    }
    for (const repo of repos) {
      const pointer = isInRepo && !force ? readPointer(repo) : undefined;
      await writePointer(repo, { id, name, isInRepo, link: pointer?.isInRepo ? pointer.link : undefined });
    }
    return { id, name, folder, repos: registry.projects[id].repo_paths, ...(isInRepo && { isInRepo }) };
  });
}

export async function addRepos(home: Home, project: Project, paths: string[], force = false): Promise<Project> {
  if (project.isInRepo) throw spansRepositories();
  return updateRegistry(home, async (registry) => {
    const repos = paths.map((repo) => claim(home, registry, project.id, repo, force));
    for (const repo of repos) await writePointer(repo, project);
    return { ...project, repos: registry.projects[project.id]?.repo_paths ?? [] };
  });
}

/** Enters the repository in the registry, and returns its real path. */
function claim(home: Home, registry: Registry, id: string, path: string, force: boolean): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new PrecedentError("not_a_folder", `${path} is not a folder.`);
  const repo = realpathSync.native(path);
  if (home.liesIn(repo) || dirname(repo) === repo) {
    throw new Refusal(
      "home_is_no_repo",
      `${repo} cannot be a project's repository: it would claim every folder below it.`,
      {
        guidance: "Run this inside the repository.",
      },
    );
  }
  const lasting = lastingPathOf(repo);
  const registered = Object.entries(registry.projects).find(([, { repo_paths }]) => repo_paths.includes(lasting));
  const owner = force
    ? undefined
    : (readPointer(repo) ?? (registered && { id: registered[0], name: registered[1].name }));
  if (owner && owner.id !== id) throw claimed(repo, owner, owner.id in registry.projects);
  for (const [key, entry] of Object.entries(registry.projects)) {
    entry.repo_paths = [...entry.repo_paths.filter((other) => other !== lasting), ...(key === id ? [lasting] : [])];
  }
  return repo;
}

/** A linked worktree comes and goes, so its main checkout is what the registry keeps. */
export function lastingPathOf(repo: string): string {
  const git = findGitCheckout(repo);
  return git ? join(git.mainRoot, relative(git.root, repo)) : repo;
}

export function spansRepositories(): Refusal {
  return new Refusal("several_repositories", "A record that is kept in a repository serves that repository alone.");
}

function claimed(repo: string, owner: Pointer, isHere: boolean): Refusal {
  return new Refusal("repo_claimed", `${repo} already belongs to the project ${JSON.stringify(owner.name)}.`, {
    guidance: isHere
      ? "See `precedent status`. With --force it moves to the new project, and the old record is kept."
      : `Its record is not on this machine: run \`precedent reconnect\`. With --force, ${pointerFile(repo)} is replaced.`,
  });
}

export function checkName(name: string): void {
  if (name.trim() && name.length <= 100 && !/[/\\\p{Cc}]|\.\./u.test(name)) return;
  throw new Refusal("invalid_name", `${JSON.stringify(name)} cannot be a project's name.`, {
    guidance: "Use 1 to 100 printable characters, without /, \\ or two dots in a row.",
  });
}

/** The Markdown files of a sample record, by path. */
export function documentsUnder(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".md"));
  return Object.fromEntries(
    paths.sort().map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path), "utf8")]),
  );
}
