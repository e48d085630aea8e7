import { getMimeType } from "hono/utils/mime";
import type { ExpressionBuilder } from "kysely";
import { ulid } from "ulid";
import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError } from "../../lib/errors.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { Schema } from "../data/schema.ts";
import { cleanPath, keyOf, nameOf } from "./paths.ts";
import { sizeText } from "./size.ts";

export type DriveEntry = Schema["drive_entries"] & { author: string | null };

/** A file or folder as callers see it. */
export interface FileSummary {
  id: string;
  kind: DriveEntry["kind"];
  path: string;
  name: string;
  media_type: string | null;
  is_text: boolean;
  size: number;
  hash: string | null;
  version: number;
  author: string | null;
  updated_at: string;
  trashed_at: string | null;
}

/** Reads one project's drive. */
export class Drive {
  readonly context: HubContext;
  readonly database: TeamDatabase;
  readonly projectId: string;

  static async of(context: HubContext): Promise<Drive> {
    return new Drive(context, (await context.project()).id);
  }

  static async locked(context: HubContext): Promise<Drive> {
    const drive = await Drive.of(context);
    await drive.lock();
    return drive;
  }

  constructor(context: HubContext, projectId: string) {
    this.context = context;
    this.database = context.database;
    this.projectId = projectId;
  }

  /** Writers to one drive take turns, since a move or a delete reaches entries that it does not name. */
  lock(): Promise<void> {
    return this.database.lock(`drive ${this.projectId}`);
  }

  /** Those in the trash too. */
  everything() {
    return this.database
      .selectFrom("drive_entries")
      .leftJoin("members", "members.id", "author_id")
      .selectAll("drive_entries")
      .select("members.name as author")
      .where("project_id", "=", this.projectId);
  }

  entries() {
    return this.everything().where("trashed_with", "=", "");
  }

  at(path: string): Promise<DriveEntry | undefined> {
    return this.entries().where("path_key", "=", keyOf(path)).executeTakeFirst();
  }

  /** By id or path. A path in the trash means what was deleted there last. */
  async find(reference: string, where: "drive" | "trash" = "drive"): Promise<DriveEntry | undefined> {
    const within = where === "drive" ? this.entries() : this.everything().where("trashed_with", "!=", "");
    const byPath = within.where("path_key", "=", keyOf(cleanPath(reference))).orderBy("trashed_at", "desc");
    return (await within.where("drive_entries.id", "=", reference).executeTakeFirst()) ?? byPath.executeTakeFirst();
  }

  async require(reference: string, kind?: DriveEntry["kind"]): Promise<DriveEntry> {
    const entry = await this.find(reference);
    if (entry && (entry.kind === kind || !kind)) return entry;
    if (entry) throw new PrecedentError(`not_a_${kind}`, `${quoteLine(entry.path)} is a ${entry.kind}.`);
    const isTrashed = await this.find(reference, "trash");
    throw new PrecedentError("not_found", `The drive has no ${quoteLine(reference, 200)}.`, {
      guidance: isTrashed ? "It is in the trash, and restore_file brings it back." : "list_files shows what it has.",
    });
  }

  /** A file as it was at a version, or as it is. */
  async fileAt(reference: string, version: number | undefined): Promise<DriveEntry & { blob_id: string }> {
    const file = await this.require(reference, "file");
    const wanted = await this.versionsOf(file)
      .where("version", "=", version ?? file.version)
      .executeTakeFirst();
    if (wanted?.blob_id) return { ...file, ...wanted, blob_id: wanted.blob_id };
    throw new PrecedentError("not_found", `${quoteLine(file.path)} has versions 1 to ${file.version}.`);
  }

  versionsOf({ id }: DriveEntry) {
    return this.database
      .selectFrom("drive_versions")
      .leftJoin("members", "members.id", "author_id")
      .selectAll("drive_versions")
      .select("members.name as author")
      .where("entry_id", "=", id);
  }

  /** A condition for what lies below a folder, however deep. */
  below({ path_key }: Pick<DriveEntry, "path_key">) {
    const start = `${path_key}/`;
    return this.database.sql<boolean>`substr(path_key, 1, ${this.database.sql.lit([...start].length)}) = ${start}`;
  }

  /** A condition for an entry and all that lies below it, in the drive or in the same lot of the trash. */
  branch(entry: DriveEntry) {
    return ({ and, or, eb }: ExpressionBuilder<Schema, "drive_entries">) =>
      and([
        eb("project_id", "=", this.projectId),
        eb("trashed_with", "=", entry.trashed_with),
        entry.kind === "file" ? eb("id", "=", entry.id) : or([eb("id", "=", entry.id), this.below(entry)]),
      ]);
  }

  async announce({ id }: Pick<DriveEntry, "id">): Promise<void> {
    const stamp = ulid();
    await this.database
      .insertInto("drives")
      .values({ project_id: this.projectId, stamp })
      .onConflict((conflict) => conflict.column("project_id").doUpdateSet({ stamp }))
      .execute();
    this.context.target = id;
    await this.context.publish({ type: "drive.changed", scope: "drive", projectId: this.projectId, data: { id } });
  }
}

export function summaryOf(entry: DriveEntry): FileSummary {
  const { id, kind, path, size, hash, version, author, updated_at, trashed_at } = entry;
  const format = { media_type: kind === "file" ? mediaTypeOf(entry) : null, is_text: entry.is_text === 1 };
  return { id, kind, path, name: nameOf(path), ...format, size, hash, version, author, updated_at, trashed_at };
}

/** By the name's ending, unless the bytes say otherwise: a `.ts` file of text is no video. */
export function mediaTypeOf({ path, is_text }: Pick<DriveEntry, "path" | "is_text">): string {
  const named = /\.(?:md|markdown)$/i.test(path) ? "text/markdown" : getMimeType(keyOf(path))?.split(";")[0];
  if (!is_text) return named ?? "application/octet-stream";
  return named && /^text|json|xml|pdf/.test(named) ? named : "text/plain";
}

export function fileLine({ kind, path, size, version, author, updated_at, trashed_at, id }: FileSummary): string {
  const trashed = trashed_at ? `, deleted ${trashed_at.slice(0, 10)}, id ${id}` : "";
  if (kind === "folder") return `${quoteLine(`${path}/`)} [folder${trashed}]`;
  return `${quoteLine(path)} [${sizeText(size)}, version ${version}${trashed}] by ${quoteLine(author ?? "")}, ${updated_at.slice(0, 10)}`;
}
