import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { lastingPathOf } from "../../core/projects/create.ts";
import type { Home } from "../../core/projects/home.ts";
import { type Pointer, pointerFile, readPointer, recordInRepo } from "../../core/projects/pointer.ts";
import { listProjects, type Project, updateRegistry } from "../../core/projects/registry.ts";
import { Refusal } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { writeTextFile } from "../../lib/write-file.ts";
import { agentsFile, withoutBlock } from "../../record/context/agents-file.ts";
import { checkoutAt } from "./checkout.ts";
import { type FilePlan, removeIfEmpty } from "./file-plan.ts";
import { loadSetups } from "./hosts.ts";
import { nauroSummaryEntry } from "./nauro.ts";
import { type SetupReport, takeDown } from "./setup.ts";

export interface UnadoptOptions {
  dryRun?: boolean;
  /** Given when the record is to be deleted. It fails if the person does not agree. */
  confirmPurge?: (folder: string) => Promise<void>;
}

/** An empty file that says how a repository came to a project, or that it left. */
function markOf(home: Home, id: string, kind: "joined" | "left", repo: string): string {
  return join(home.stateFolder(id), kind, shortHash(lastingPathOf(repo)));
}

/** The project that this repository had before it was unadopted, if its record is still there. */
export function formerProject(home: Home, repo: string): Project | undefined {
  return listProjects(home).findLast(
    ({ id, folder }) => existsSync(markOf(home, id, "left", repo)) && existsSync(folder),
  );
}

/** Remembers a pointer that came with a clone. It is the team's, so undoing adopt here leaves it. */
export function noteJoining(home: Home, { id }: Pointer, repo: string): void {
  const isNewHere = !listProjects(home).some(({ repos }) => repos.includes(lastingPathOf(repo)));
  if (!isNewHere || !checkoutAt(repo).tracks(pointerFile(lastingPathOf(repo)))) return;
  mkdirSync(home.path, { recursive: true, mode: 0o700 });
  writeTextFile(markOf(home, id, "joined", repo), "");
}

/** Takes out the wiring, the pointer and our block in AGENTS.md, and forgets the repository. */
export async function unadopt(
  home: Home,
  repo: string,
  { id, isInRepo }: Pointer,
  options: UnadoptOptions,
): Promise<SetupReport> {
  const { dryRun, confirmPurge } = options;
  const lasting = lastingPathOf(repo);
  const project = listProjects(home).find((one) => one.id === id);
  const others = project?.repos.filter((other) => other !== lasting) ?? [];
  const purged = confirmPurge && project;
  if (purged) requirePurgeable(home, purged, lasting, others);
  if (purged && !dryRun) await confirmPurge(purged.folder);

  const mark = markOf(home, id, "joined", repo);
  const isTheTeams = existsSync(mark);
  const staysInRepo = isInRepo && !purged;
  const marked =
    isTheTeams || staysInRepo ? [] : [...new Set([repo, lasting])].filter((root) => readPointer(root)?.id === id);
  const more = (plan: FilePlan): void => {
    plan.remove(nauroSummaryEntry(lasting));
    for (const root of marked) planUnmarking(plan, root);
  };
  const report = takeDown({ home, hosts: await loadSetups(), repos: [repo], dryRun }, { more });
  if (isTheTeams) report.next.push(".precedent/config.json and AGENTS.md came with the clone, so they stay.");
  if (staysInRepo) report.next.push("The record stays in .precedent/, with the block in AGENTS.md that points to it.");
  else if (project && !purged) {
    report.next.push(`The record is kept in ${project.folder}. \`precedent adopt\` takes it up again.`);
  }
  if (purged) report.changes.push({ file: purged.folder, action: "delete", entries: ["the record"] });
  if (dryRun) return report;

  rmSync(mark, { force: true });
  if (project) writeTextFile(markOf(home, id, "left", repo), "");
  await updateRegistry(home, ({ projects }) => {
    if (purged) delete projects[id];
    else if (projects[id]) projects[id].repo_paths = others;
  });
  for (const folder of purged ? [purged.folder, home.indexFolder(id), home.stateFolder(id)] : []) {
    rmSync(folder, { recursive: true, force: true });
  }
  for (const root of marked) removeIfEmpty(dirname(pointerFile(root)));
  return report;
}

function planUnmarking(plan: FilePlan, root: string): void {
  const add = (text: string) => text;
  plan.remove({ file: agentsFile(root), name: "Precedent's block", add, remove: withoutBlock });
  plan.remove({ file: pointerFile(root), name: "pointer", add, remove: () => "" });
}

function requirePurgeable(home: Home, { id, folder, isInRepo }: Project, repo: string, others: string[]): void {
  if (others.length > 0) {
    throw new Refusal("record_in_use", `The record also serves ${others.join(", ")}.`, {
      guidance: "Nothing was changed. Leave out --purge-store, or remove those first.",
    });
  }
  if (isInRepo && checkoutAt(repo).tracks(dirname(pointerFile(repo)))) {
    throw new Refusal("record_tracked", `Git tracks ${dirname(folder)}, so the record may be your team's too.`, {
      guidance:
        "Nothing was changed. Leave out --purge-store. To delete it for everyone, then run `git rm -r .precedent`.",
    });
  }
  if (folder !== (isInRepo ? recordInRepo(repo) : home.projectFolder(id))) {
    throw new Refusal("record_elsewhere", `The record lies in ${folder}, a folder that Precedent did not make.`, {
      guidance: "Nothing was changed. Leave out --purge-store, and delete the folder yourself.",
    });
  }
}
