import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { createProject, defaultRepo, scaffoldOf } from "../../../core/projects/create.ts";
import type { Home } from "../../../core/projects/home.ts";
import { listProjects, type Project, updateRegistry } from "../../../core/projects/registry.ts";
import { findClaim, requireFolder, resolveProject } from "../../../core/projects/resolve.ts";
import { FolderLayout } from "../../../core/store/folder-layout.ts";
import { HistoryLog, type LoggedEntry } from "../../../core/store/history-log.ts";
import { HISTORY_FOLDER, SETTINGS_PATH } from "../../../core/store/paths.ts";
import type { Cause } from "../../../core/store/store.ts";
import { syncFolder, writeDurably } from "../../../lib/durable.ts";
import { Refusal } from "../../../lib/errors.ts";
import { withLock } from "../../../lib/lock.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { DECISIONS_FOLDER } from "../../decisions/decision.ts";
import { TAKE_OVER } from "../../history/operations.ts";
import type { ImportReport } from "../report.ts";
import { filesOf } from "./files.ts";
import { historyOf } from "./history.ts";
import { type NauroProject, nauroProjectAt } from "./locate.ts";

export interface NauroImport {
  home: Home;
  /** The repository here gets the project. */
  cwd: string;
  cause: Cause;
  /** An empty project to replace, by id or name, instead of the one at `cwd`. */
  project?: string;
  dryRun?: boolean;
}

/** Copies a Nauro project, with its id, name and history. The record appears whole or not at all. */
export async function importNauro(from: string, options: NauroImport): Promise<ImportReport & { project: Project }> {
  const { home, cause, dryRun } = options;
  const source = nauroProjectAt(from);
  const { id, name } = source;
  const { replaced, repos } = targetOf(source, options);
  const folder = home.projectFolder(id);
  const namesake = listProjects(home).find((project) => project.id === id);
  for (const project of [namesake ?? { id, name, folder }, replaced]) if (project) requireEmpty(project, id);

  const report: ImportReport = { items: [], notes: [] };
  const { documents, attachments } = filesOf(source.folder, report);
  const settings = replaced && readTextFile(join(replaced.folder, SETTINGS_PATH));
  if (settings) documents.set(SETTINGS_PATH, settings);
  const history = historyOf(
    source.folder,
    documents,
    { ...cause, operation: TAKE_OVER, summary: `Nauro's ${name}` },
    report,
  );
  for (const repo of source.repos.filter((one) => existsSync(one) && !repos.includes(one))) {
    report.notes.push({
      source: repo,
      note: `Nauro has the project here too. To join, run \`precedent init ${id} --add-repo .\` there.`,
    });
  }
  if (dryRun) return { ...report, project: { id, name, folder, repos } };

  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const staged = mkdtempSync(join(dirname(folder), ".import-"));
  try {
    writeRecord(staged, new Map<string, string | Buffer>([...documents, ...attachments]), history);
    await removeIfEmpty(home, { id, name: namesake?.name ?? name, folder });
    renameSync(staged, folder);
    syncFolder(dirname(folder));
  } finally {
    rmSync(staged, { recursive: true, force: true });
  }
  const project = await createProject(home, cause, { id, name, repos, documents: {}, force: true }).catch((error) => {
    // Otherwise the copy, which no project owns, would stand in the way of another try.
    if (!namesake) rmSync(folder, { recursive: true, force: true });
    throw error;
  });
  if (replaced && replaced.id !== id && (await removeIfEmpty(home, replaced))) {
    await updateRegistry(home, (registry) => delete registry.projects[replaced.id]);
  }
  return { ...report, project };
}

function targetOf(source: NauroProject, { home, cwd, project }: NauroImport): { replaced?: Project; repos: string[] } {
  const claim = project ? undefined : findClaim(home, listProjects(home), cwd);
  if (claim?.pointer.id === source.id && !claim.pointer.isInRepo) return { repos: [claim.checkout.root] };
  if (claim || project) {
    const { project: replaced, checkout } = resolveProject(home, requireFolder(cwd), project);
    const repos = new Set([...replaced.repos, ...(checkout ? [checkout.root] : [])]);
    return { replaced, repos: [...repos].filter((repo) => existsSync(repo)) };
  }
  // Run from the home folder or from among Nauro's own files, there is no repository to write a pointer into.
  const repo = defaultRepo(cwd);
  const isNauros = `${repo}${sep}`.startsWith(source.folder + sep) || repo === dirname(source.folder);
  return { repos: home.liesIn(repo) || isNauros || existsSync(join(repo, "projects", source.id)) ? [] : [repo] };
}

function requireEmpty(project: Omit<Project, "repos">, incoming: string): void {
  if (isEmpty(project)) return;
  if (project.id === incoming) {
    throw new Refusal(
      "already_imported",
      `This Nauro project was imported before. Its record is in ${project.folder}.`,
      {
        guidance: "Nothing was changed. To start over, move that folder away and run this again.",
      },
    );
  }
  throw new Refusal(
    "project_not_empty",
    `The project ${JSON.stringify(project.name)} already has a record of its own.`,
    {
      guidance:
        "A Nauro project keeps its numbers, so it needs an empty one. `precedent init --force` starts one here, and keeps the other.",
    },
  );
}

/** Nothing but the untouched scaffold. */
function isEmpty({ name, folder }: Omit<Project, "repos">): boolean {
  const scaffold = scaffoldOf(name);
  return (existsSync(folder) ? readdirSync(folder) : []).every((path) => {
    if (path === DECISIONS_FOLDER) return readdirSync(join(folder, path)).length === 0;
    if (Object.hasOwn(scaffold, path)) return readTextFile(join(folder, path)) === scaffold[path];
    return [HISTORY_FOLDER, SETTINGS_PATH, ".gitignore", ".DS_Store"].includes(path);
  });
}

/** Looks again under the project's lock, since someone may have written to it meanwhile. */
async function removeIfEmpty(home: Home, project: Omit<Project, "repos">): Promise<boolean> {
  return withLock(home.lockFile(project.id), () => {
    if (!isEmpty(project)) return false;
    for (const folder of [project.folder, home.indexFolder(project.id), home.stateFolder(project.id)]) {
      rmSync(folder, { recursive: true, force: true });
    }
    return true;
  });
}

function writeRecord(folder: string, files: Map<string, string | Buffer>, history: LoggedEntry[]): void {
  const folders = new Set([...files.keys()].map((path) => dirname(join(folder, path))));
  for (const one of folders) mkdirSync(one, { recursive: true });
  for (const [path, content] of files) writeDurably(join(folder, path), content, "w");
  new HistoryLog(new FolderLayout(folder).logFile).replace(history);
  for (const one of folders) syncFolder(one);
}
