import { hasCode } from "../../lib/errors.ts";
import type { HubContext } from "../data/hub-context.ts";
import { discardRowIndex } from "../data/row-index.ts";
import { dropUnused, readBlob, writeBlob } from "./blobs.ts";
import { Drive, type DriveEntry } from "./drive.ts";
import { keyOf, parentOf } from "./paths.ts";

/** How to take a text out. */
export interface Erasure {
  clean(text: string): string;
  /** No occurrence is longer. */
  reach: number;
}

export interface PurgedDrive {
  files: string[];
  /** Files that hold the text but are not UTF-8, so that replacing it could ruin them. */
  untouched: string[];
}

/** Takes a text out of a drive's names, and out of every version of its files, those in the trash too. */
export async function purgeDrive(context: HubContext, projectId: string, erasure: Erasure): Promise<PurgedDrive> {
  const drive = new Drive(context, projectId);
  const changed = new Set(await drive.database.atomically(() => purgeNames(drive, erasure)));
  const untouched = new Set<string>();
  const versions = drive.database.selectFrom("drive_versions").innerJoin("drive_entries", "id", "entry_id");
  const ofProject = versions.where("project_id", "=", projectId);
  const blobs = ofProject.select(["entry_id", "drive_versions.blob_id", "drive_versions.size"]).distinct();
  for (const { entry_id: id, blob_id: blobId, size } of await blobs.execute()) {
    try {
      if (!blobId || !(await holds(readBlob(drive.database, blobId, 0, size), erasure))) continue;
      await replaceBlob(drive, id, blobId, cleaned(readBlob(drive.database, blobId, 0, size), erasure));
      changed.add(id);
    } catch (error) {
      if (hasCode(error, "ERR_ENCODING_INVALID_ENCODED_DATA")) untouched.add(id);
      // Unless it was erased meanwhile.
      else if (!hasCode(error, "not_found")) throw error;
    }
  }
  await discardRowIndex(`drive ${projectId}`);
  const entries = await drive.everything().execute();
  const pathsOf = (ids: Set<string>): string[] => entries.flatMap(({ id, path }) => (ids.has(id) ? path : [])).sort();
  return { files: pathsOf(changed), untouched: pathsOf(untouched) };
}

/** Returns the ids of the entries whose paths changed. */
async function purgeNames(drive: Drive, { clean }: Erasure): Promise<string[]> {
  await drive.lock();
  const entries = await drive.everything().execute();
  const names = new Set(entries.flatMap(({ path }) => path.split("/")));
  const taken = new Set(Array.from(names, keyOf));
  const renamed = new Map<string, string>();
  for (const old of names) {
    let name = clean(old);
    if (name === old) continue;
    // An earlier purge may have left this very name.
    while (taken.has(keyOf(name))) name = `_${name}`;
    taken.add(keyOf(name));
    renamed.set(old, name);
  }
  const moved: DriveEntry[] = [];
  for (const entry of entries) {
    const path = entry.path.replace(/[^/]+/g, (name) => renamed.get(name) ?? name);
    if (path === entry.path) continue;
    const place = { path, path_key: keyOf(path), folder_key: keyOf(parentOf(path)) };
    await drive.database.updateTable("drive_entries").set(place).where("id", "=", entry.id).execute();
    await drive.announce(entry);
    moved.push(entry);
  }
  return moved.map(({ id }) => id);
}

async function replaceBlob(drive: Drive, entryId: string, old: string, bytes: AsyncIterable<Uint8Array>) {
  const { database } = drive;
  const content = await writeBlob(database, drive.projectId, bytes);
  await database.atomically(async () => {
    await drive.lock();
    await database.updateTable("drive_versions").set(content).where("blob_id", "=", old).execute();
    await database.updateTable("drive_entries").set(content).where("blob_id", "=", old).execute();
    await dropUnused(database, [old]);
    await drive.announce({ id: entryId });
  });
}

async function holds(source: AsyncIterable<Uint8Array>, { clean, reach }: Erasure): Promise<boolean> {
  const decoder = new TextDecoder();
  let window = "";
  for await (const piece of source) {
    window = window.slice(-reach) + decoder.decode(piece, { stream: true });
    if (clean(window) !== window) return true;
  }
  return false;
}

/** The end of each piece waits for the next, since the text may lie across the two. Fails unless the bytes are UTF-8. */
async function* cleaned(source: AsyncIterable<Uint8Array>, { clean, reach }: Erasure): AsyncIterable<Uint8Array> {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  let held = "";
  for await (const piece of source) {
    const text = clean(held + decoder.decode(piece, { stream: true }));
    // Not between the halves of a surrogate pair.
    held = text.slice(-reach).replace(/^[\udc00-\udfff]/, "");
    yield Buffer.from(text.slice(0, text.length - held.length));
  }
  yield Buffer.from(held + decoder.decode());
}
