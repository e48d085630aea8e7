import { Refusal } from "../../lib/errors.ts";
import type { Drive, DriveEntry } from "./drive.ts";
import { keyOf, MAX_PATH_LENGTH, tooLong } from "./paths.ts";
import { placeAt, taken } from "./save.ts";

/** Puts an entry, and all below it, at a path of the drive. It may come from the trash. */
export async function moveEntry(drive: Drive, entry: DriveEntry, destination: string): Promise<DriveEntry> {
  const { database } = drive;
  const { sql } = database;
  const occupant = await drive.at(destination);
  if (occupant && occupant.id !== entry.id) throw taken(occupant);
  if (!entry.trashed_with && keyOf(destination).startsWith(`${entry.path_key}/`))
    throw new Refusal("invalid_path", `A ${entry.kind} cannot be moved into itself.`);
  const place = await placeAt(drive, destination);
  const untrashed = { trashed_with: "", trashed_at: null };
  const swap = (column: string, from: string, to: string) =>
    sql<string>`${to} || substr(${sql.ref(column)}, ${sql.lit([...from].length + 1)})`;
  const moved = await database
    .updateTable("drive_entries")
    .set({
      ...untrashed,
      path: swap("path", entry.path, place.path),
      path_key: swap("path_key", entry.path_key, place.path_key),
      folder_key: swap("folder_key", entry.path_key, place.path_key),
    })
    .where(drive.branch(entry))
    .returning("path")
    .execute();
  if (moved.some(({ path }) => path.length > MAX_PATH_LENGTH)) throw tooLong();
  await database.updateTable("drive_entries").set(place).where("id", "=", entry.id).execute();
  await drive.announce(entry);
  return { ...entry, ...place, ...untrashed };
}
