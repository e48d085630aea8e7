import { lstatSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { PrecedentError } from "../../lib/errors.ts";
import { lstatIfThere } from "../../lib/stat.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import { isDocumentName, STAGING_FOLDER } from "../store/paths.ts";
import { isProjectId, type Link } from "./registry.ts";

/** The committed file by which a repository names its project. Anyone may have written it. */
export interface Pointer {
  id: string;
  name: string;
  /** The record lies beside the pointer, at `RECORD_IN_REPO`. */
  isInRepo?: boolean;
  /** The hub that holds the record, or a copy of it. It is only a hint for `attach`: a machine goes by its own registry. */
  link?: Pick<Link, "server">;
  /** The team's own decision logs, which are read and written where they are. */
  logs?: FollowedLog[];
}

/** Its paths start from the folder that holds the pointer, and have forward slashes. */
export interface FollowedLog {
  /** A folder, or a file that holds many decisions. */
  path: string;
  /** Added to each of its numbers, to keep it apart from the other logs. */
  offset?: number;
  /** In a monorepo, the folder that its decisions are about. */
  package?: string;
  /** The marks of earlier imports of it, whose copies give way to the originals. */
  imported?: string[];
}

/** Fixed, so that no pointer can aim a record anywhere else. */
export const RECORD_IN_REPO = ".precedent/record";

export const POINTER = ".precedent/config.json";

export function pointerFile(repo: string): string {
  return join(repo, POINTER);
}

/** Fails for a pointer that is damaged or is a link. Never call it on the folder that holds Precedent's home. */
export function readPointer(repo: string): Pointer | undefined {
  const fields = existsUnlinked(join(repo, ".precedent")) && readJsonFile(pointerFile(repo));
  if (!fields) return undefined;
  const { id, name, mode, server_url: server } = fields;
  const link = (mode === "cloud" || mode === "repo") && typeof server === "string" && { link: { server } };
  if (isProjectId(id) && typeof name === "string") {
    const logs = logsIn(fields, pointerFile(repo));
    return { id, name, ...(mode === "repo" && { isInRepo: true }), ...link, ...(logs.length > 0 && { logs }) };
  }
  throw new PrecedentError(
    "invalid_pointer",
    `${pointerFile(repo)} does not name a project: its id is ${JSON.stringify(id)}.`,
    {
      guidance: "An id is 26 capital letters and digits. Mend the file, or replace it with `precedent init --force`.",
    },
  );
}

/** The logs that a pointer's fields name. Fails if one could lie outside the repository. */
export function logsIn({ logs = [] }: Record<string, unknown>, file: string): FollowedLog[] {
  return [logs].flat().map((given) => {
    const log = (typeof given === "string" ? { path: given } : (given ?? {})) as Record<string, unknown>;
    const { offset = 0, imported = [] } = log;
    const [path, folder] = [log.path, log.package ?? "."].map(pathInRepo);
    const isOffset = typeof offset === "number" && Number.isInteger(offset) && offset >= 0 && offset < 1e8;
    if (!path || !folder || !isOffset || !Array.isArray(imported)) {
      throw new PrecedentError("invalid_pointer", `${file} follows ${JSON.stringify(given).slice(0, 200)}.`, {
        guidance: 'Write each log as {"path": "docs/adr"}, with a path inside the repository.',
      });
    }
    return {
      path,
      ...(offset > 0 && { offset }),
      ...(folder !== "." && { package: folder }),
      ...(imported.length > 0 && { imported: imported.map(String) }),
    };
  });
}

function pathInRepo(given: unknown): string | undefined {
  if (typeof given !== "string" || !given) return undefined;
  const path = posix.normalize(given.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  return /^\/|^[a-z]:|\0|(?:^|\/)\.(?:\.|git|precedent)(?:\/|$)/i.test(path) ? undefined : path;
}

/** The first part of a path in `repo` that is a symbolic link. */
export function linkOnTheWay(repo: string, path: string): string | undefined {
  const parts = path.split("/").map((_part, at, all) => all.slice(0, at + 1).join("/"));
  return parts.find((part) => part !== "." && lstatIfThere(join(repo, part))?.isSymbolicLink());
}

/** A repository goes on following its logs unless `logs` says otherwise. */
export async function writePointer(repo: string, { id, name, isInRepo, link, logs }: Pointer): Promise<void> {
  for (const path of [join(repo, ".precedent"), pointerFile(repo)]) existsUnlinked(path);
  const { writeJsonFile } = await import("../../lib/write-file.ts");
  const mode = isInRepo ? "repo" : link ? "cloud" : "local";
  const followed = logs ?? logsFollowedIn(repo);
  const fields = { mode, id, name, server_url: link?.server, schema_version: 1 };
  writeJsonFile(pointerFile(repo), { ...fields, logs: followed?.length ? followed : undefined });
}

/** Nothing if its pointer is damaged. */
export function logsFollowedIn(repo: string): FollowedLog[] | undefined {
  try {
    return readPointer(repo)?.logs;
  } catch (error) {
    if (error instanceof PrecedentError) return undefined;
    throw error;
  }
}

/** The folder of a record that is kept in `repo`. Fails if a link in it could take a read or a write outside. */
export function recordInRepo(repo: string): string {
  const folder = join(repo, RECORD_IN_REPO);
  if (!existsUnlinked(join(repo, ".precedent")) || !existsUnlinked(folder) || !lstatSync(folder).isDirectory())
    return folder;
  // A link to a document is reported when it is read.
  const folders = readdirSync(folder).filter((name) => !isDocumentName(name));
  for (const part of [...folders, STAGING_FOLDER]) existsUnlinked(join(folder, part));
  return folder;
}

/** Whether the path exists. A link is refused, since a cloned repository could aim it anywhere. */
function existsUnlinked(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isSymbolicLink()) return stats !== undefined;
  throw new PrecedentError("invalid_pointer", `${path} is a symbolic link, which could lead out of the repository.`, {
    guidance: "Remove the link and run `precedent init`.",
  });
}
