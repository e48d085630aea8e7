import { ulid } from "ulid";
import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { type Content, dropUnused } from "./blobs.ts";
import { type Drive, type DriveEntry, type FileSummary, fileLine, summaryOf } from "./drive.ts";
import { invalidPath, joinPath, keyOf, nameOf, parentOf } from "./paths.ts";

export interface Saved {
  status: "created" | "updated" | "unchanged";
  file: FileSummary;
}

const NO_CONTENT = { blob_id: null, size: 0, hash: null, is_text: 0 };

/** Saving the bytes that a file already has is never stale, so a save can be repeated. */
export async function saveFile(drive: Drive, path: string, content: Content, base: number | undefined): Promise<Saved> {
  const existing = await drive.at(path);
  if (existing?.hash === content.hash) {
    await dropUnused(drive.database, [content.blob_id]);
    return { status: "unchanged", file: summaryOf(existing) };
  }
  checkIsFresh(path, existing, base);
  const { database, context } = drive;
  const version = {
    ...content,
    version: (existing?.version ?? 0) + 1,
    author_id: context.member.id,
    updated_at: context.cause.time,
  };
  const entry = existing ?? (await create(drive, path, "file"));
  await database.updateTable("drive_entries").set(version).where("id", "=", entry.id).execute();
  await database
    .insertInto("drive_versions")
    .values({ ...version, entry_id: entry.id })
    .execute();
  await drive.announce(entry);
  const file = summaryOf({ ...entry, ...version, author: context.member.name });
  return { status: existing ? "updated" : "created", file };
}

export function savedText({ status, file }: Saved): string {
  return `${{ created: "Created", updated: "Saved", unchanged: "Nothing new in" }[status]} ${fileLine(file)}`;
}

export function checkIsFresh(path: string, existing: DriveEntry | undefined, base: number | undefined): void {
  const quoted = quoteLine(path);
  if (existing?.kind === "folder") throw taken(existing);
  if ((existing?.version ?? 0) === (base ?? 0)) return;
  if (!existing) {
    throw new Refusal("stale", `${quoted} has been moved or deleted since version ${base}. Nothing was saved.`, {
      guidance: "Leave out base_version to make a new file there.",
    });
  }
  const standing = `${quoted} is at version ${existing.version}, by ${quoteLine(existing.author ?? "")}`;
  throw new Refusal("stale", `${standing}. Nothing was saved.`, {
    guidance: `Read it, take in its changes, and save with base_version ${existing.version}.`,
    fields: { current_version: existing.version },
  });
}

/** Makes the folder and those above it, if they are missing. Returns its path as it is spelled in the drive. */
export async function ensureFolder(drive: Drive, path: string): Promise<string> {
  if (path === "") return path;
  const folder = (await drive.at(path)) ?? (await create(drive, path, "folder"));
  if (folder.kind === "file") throw taken(folder);
  return folder.path;
}

/** The columns that put an entry at a path, whose folder is made if need be. */
export async function placeAt(
  drive: Drive,
  wanted: string,
): Promise<Pick<DriveEntry, "path" | "path_key" | "folder_key">> {
  if (wanted === "") throw invalidPath("The path names no file or folder.");
  const folder = await ensureFolder(drive, parentOf(wanted));
  const path = joinPath(folder, nameOf(wanted));
  return { path, path_key: keyOf(path), folder_key: keyOf(folder) };
}

export function taken({ path, kind }: DriveEntry): Refusal {
  return new Refusal("exists", `There is a ${kind} ${quoteLine(path)} already.`, { guidance: "Choose another path." });
}

async function create(drive: Drive, path: string, kind: DriveEntry["kind"]): Promise<DriveEntry> {
  const { member, cause } = drive.context;
  const row = {
    ...NO_CONTENT,
    ...(await placeAt(drive, path)),
    id: ulid(),
    project_id: drive.projectId,
    kind,
    version: 0,
    author_id: member.id,
    updated_at: cause.time,
    trashed_with: "",
    trashed_at: null,
  };
  await drive.database.insertInto("drive_entries").values(row).execute();
  return { ...row, author: member.name };
}
