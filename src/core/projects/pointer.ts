import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { PrecedentError } from "../../lib/errors.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import { isDocumentName, STAGING_FOLDER } from "../store/paths.ts";
import { isProjectId, type Link } from "./registry.ts";

/** The committed file by which a repository names its project. Anyone may have written it. */
export interface Pointer {
  id: string;
  name: string;
  /** The record lies beside the pointer, at `RECORD_IN_REPO`. */
  isInRepo?: boolean;
  /** The hub that holds the record. It is only a hint for `attach`: a machine goes by its own registry. */
  link?: Pick<Link, "server">;
}

/** Fixed, so that no pointer can aim a record anywhere else. */
export const RECORD_IN_REPO = ".precedent/record";

export function pointerFile(repo: string): string {
  return join(repo, ".precedent", "config.json");
}

/** Fails for a pointer that is damaged or is a link. Never call it on the folder that holds Precedent's home. */
export function readPointer(repo: string): Pointer | undefined {
  const fields = existsUnlinked(join(repo, ".precedent")) && readJsonFile(pointerFile(repo));
  if (!fields) return undefined;
  const { id, name, mode, server_url: server } = fields;
  const link = mode === "cloud" && typeof server === "string" && { link: { server } };
  if (isProjectId(id) && typeof name === "string")
    return { id, name, ...(mode === "repo" && { isInRepo: true }), ...link };
  throw new PrecedentError(
    "invalid_pointer",
    `${pointerFile(repo)} does not name a project: its id is ${JSON.stringify(id)}.`,
    {
      guidance: "An id is 26 capital letters and digits. Mend the file, or replace it with `precedent init --force`.",
    },
  );
}

export async function writePointer(repo: string, { id, name, isInRepo, link }: Pointer): Promise<void> {
  for (const path of [join(repo, ".precedent"), pointerFile(repo)]) existsUnlinked(path);
  const { writeJsonFile } = await import("../../lib/write-file.ts");
  const mode = isInRepo ? "repo" : link ? "cloud" : "local";
  writeJsonFile(pointerFile(repo), { mode, id, name, server_url: link?.server, schema_version: 1 });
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
