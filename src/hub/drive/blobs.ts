import { createHash } from "node:crypto";
import { ulid } from "ulid";
import { PrecedentError } from "../../lib/errors.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";

/** Part of the stored format: a byte's chunk is found by dividing by it. */
export const CHUNK_BYTES = 256 * 1024;
const ABANDONED_AFTER_MS = 3_600_000;

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface Content {
  blob_id: string;
  size: number;
  hash: string;
  is_text: number;
}

/**
 * Stores bytes a chunk at a time. Outside a transaction each chunk is one of its own, so a slow sender holds no other
 * writer up; the commit that then names the blob is what waits for the disk.
 */
export async function writeBlob(database: TeamDatabase, projectId: string, source: Bytes): Promise<Content> {
  const id = ulid();
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let [size, filled, isText] = [0, 0, true];
  const store = async (): Promise<void> => {
    const bytes = chunk.subarray(0, filled);
    if (size === 0) isText = textOf(bytes, filled === CHUNK_BYTES) !== undefined;
    hash.update(bytes);
    const insert = database.insertInto("drive_chunks").values({ blob_id: id, position: size / CHUNK_BYTES, bytes });
    await database.atomically(() => insert.execute(), { expendable: true });
    [size, filled] = [size + filled, 0];
  };
  await database
    .insertInto("drive_blobs")
    .values({ id, project_id: projectId, created_at: new Date().toISOString() })
    .execute();
  try {
    for await (let piece of source) {
      while (piece.length > 0) {
        const taken = piece.subarray(0, CHUNK_BYTES - filled);
        chunk.set(taken, filled);
        [filled, piece] = [filled + taken.length, piece.subarray(taken.length)];
        if (filled === CHUNK_BYTES) await store();
      }
    }
    if (filled > 0) await store();
  } catch (error) {
    if (!database.isInTransaction) await dropUnused(database, [id]);
    throw error;
  }
  return { blob_id: id, size, hash: hash.digest("hex"), is_text: Number(isText) };
}

/** The bytes from `start` up to, and not including, `end`. Each piece is the caller's own. */
export async function* readBlob(
  database: TeamDatabase,
  id: string,
  start: number,
  end: number,
): AsyncIterable<Uint8Array> {
  for (let at = start; at < end; ) {
    const position = Math.floor(at / CHUNK_BYTES);
    const query = database.selectFrom("drive_chunks").select("bytes").where("blob_id", "=", id);
    const chunk = await query.where("position", "=", position).executeTakeFirst();
    if (!chunk) throw new PrecedentError("not_found", "The file was purged while it was being read.");
    yield chunk.bytes.subarray(at - position * CHUNK_BYTES, end - position * CHUNK_BYTES);
    at = (position + 1) * CHUNK_BYTES;
  }
}

export async function bytesOf(database: TeamDatabase, id: string, start: number, end: number): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  for await (const piece of readBlob(database, id, start, end)) pieces.push(piece);
  return Buffer.concat(pieces);
}

/** Nothing unless the bytes are UTF-8 without a NUL. If they were cut, a part of a character at the end is left out. */
export function textOf(bytes: Uint8Array, isCut = false): string | undefined {
  try {
    if (bytes.includes(0)) return undefined;
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: isCut });
  } catch {
    return undefined;
  }
}

/** Deletes those of the blobs that no version names. */
export async function dropUnused(database: TeamDatabase, ids: string[]): Promise<void> {
  if (ids.length > 0) await unused(database).where("id", "in", ids).execute();
}

/** Deletes what is left of uploads whose process died. */
export async function dropAbandoned(database: TeamDatabase): Promise<void> {
  const before = new Date(Date.now() - ABANDONED_AFTER_MS).toISOString();
  await unused(database).where("created_at", "<", before).execute();
}

function unused(database: TeamDatabase) {
  return database
    .deleteFrom("drive_blobs")
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom("drive_versions").select("version").whereRef("blob_id", "=", "drive_blobs.id"))),
    );
}
