import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { ulid } from "ulid";
import { isProjectId } from "../../../core/projects/registry.ts";
import { Refusal } from "../../../lib/errors.ts";
import { readJsonFile, readTextFile } from "../../../lib/text-file.ts";
import { sourceFolder } from "../source-files.ts";

export interface NauroProject {
  id: string;
  name: string;
  folder: string;
  /** The repositories that Nauro has it in. */
  repos: string[];
}

interface Registration {
  name?: string;
  store_path?: string;
  repo_paths?: string[];
}

/** The folder of the Nauro project that a repository points to, if that is on this machine. */
export function nauroFolderOf(repo: string): string | undefined {
  const id = readJsonFile(join(repo, ".nauro", "config.json"))?.id;
  if (!isProjectId(id)) return undefined;
  const folder = registrationsIn(nauroHome())[id]?.store_path ?? join(nauroHome(), "projects", id);
  return existsSync(join(folder, "decisions")) ? folder : undefined;
}

/** A project's id is its folder's name. Its name is in Nauro's registry or, for a copy of the folder, in project.md. */
export function nauroProjectAt(given: string): NauroProject {
  const folder = sourceFolder(given);
  if (!["decisions", "project.md"].every((name) => existsSync(join(folder, name)))) throw notAProject(folder);
  const id = isProjectId(basename(folder)) ? basename(folder) : ulid();
  const registration = registrationsIn(dirname(dirname(folder)))[id] ?? registrationsIn(nauroHome())[id];
  const name = registration?.name ?? /^\W?# (.+)/.exec(readTextFile(join(folder, "project.md")) ?? "")?.[1]?.trim();
  return { id, name: name ?? basename(folder), folder, repos: registration?.repo_paths ?? [] };
}

/** Whether Nauro has a repository on this machine besides these. */
export function isNauroUsedElsewhere(repos: string[]): boolean {
  const registered = Object.values(registrationsIn(nauroHome())).flatMap((project) => project?.repo_paths ?? []);
  return registered.some((repo) => !repos.includes(repo) && existsSync(repo));
}

function nauroHome(): string {
  return process.env.NAURO_HOME || join(homedir(), ".nauro");
}

function registrationsIn(home: string): Record<string, Registration | undefined> {
  return (readJsonFile(join(home, "registry.json"))?.projects ?? {}) as Record<string, Registration>;
}

function notAProject(folder: string): Refusal {
  const listed = Object.entries(registrationsIn(folder)).map(
    ([id, one]) => `${one?.store_path ?? join(folder, "projects", id)} (${one?.name})`,
  );
  const meant = listed.length > 0 ? listed.join(", ") : nauroFolderOf(folder);
  return new Refusal("nothing_to_import", `${folder} is not a Nauro project: it lacks decisions/ or project.md.`, {
    guidance: meant ? `Did you mean ${meant}?` : "Give the store's path as `nauro status` shows it.",
  });
}
