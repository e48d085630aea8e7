import { excerpt } from "../../core/search/excerpt.ts";
import { termsOf } from "../../core/search/words.ts";
import { aliasesOf } from "../../core/tools/search.ts";
import { type RowSource, rankRows } from "../data/row-index.ts";
import { bytesOf } from "./blobs.ts";
import { type Drive, type DriveEntry, type FileSummary, summaryOf } from "./drive.ts";
import { nameOf, parentOf } from "./paths.ts";

export interface FileHit extends FileSummary {
  score: number;
  excerpt: string;
}

const SEARCHED_BYTES = 1024 * 1024;
const EXCERPT_LENGTH = 200;
/** How far to each side of the most telling word the excerpt is looked for. */
const SURROUNDINGS = 4000;

export async function searchFiles(drive: Drive, query: string, limit: number, folder?: DriveEntry): Promise<FileHit[]> {
  const { context } = drive;
  const aliases = await aliasesOf(context.record(await context.project()));
  const accept = folder && ((key: string) => partsOf(key).pathKey.startsWith(`${folder.path_key}/`));
  const ranked = await rankRows(`drive ${drive.projectId}`, await sourceOf(drive), query, { limit, aliases, accept });
  const hits: FileHit[] = [];
  for (const { key, match } of ranked) {
    const entry = await drive.find(partsOf(key).id);
    if (!entry) continue;
    const text = await searchedText(drive, entry);
    const found = placeOf(match.words[0] ?? "", text);
    const near = text.slice(Math.max(0, found - SURROUNDINGS), found + SURROUNDINGS);
    hits.push({
      ...summaryOf(entry),
      score: match.score,
      excerpt: excerpt(near, match.words, EXCERPT_LENGTH, aliases),
    });
  }
  return hits;
}

async function sourceOf(drive: Drive): Promise<RowSource> {
  const { database, projectId } = drive;
  const key = database.sql<string>`drive_entries.id || ' ' || coalesce(blob_id, '') || ' ' || path_key`.as("key");
  const row = await database
    .selectFrom("drives")
    .select("stamp")
    .where("project_id", "=", projectId)
    .executeTakeFirst();
  return {
    stamp: row?.stamp ?? "",
    keys: async () => (await drive.entries().clearSelect().select(key).execute()).map((one) => one.key),
    async *documents(keys) {
      const ids = keys.map((one) => partsOf(one).id);
      for (const entry of await drive.entries().select(key).where("drive_entries.id", "in", ids).execute()) {
        if (!keys.includes(entry.key)) continue;
        const body = `${parentOf(entry.path)}\n${await searchedText(drive, entry)}`;
        yield [entry.key, { title: nameOf(entry.path).replace(/\./g, " "), keys: [], body }];
      }
    },
  };
}

/** Roughly where a word first stands in any of its forms. A stem's last letter may not be the word's own. */
function placeOf(word: string, text: string): number {
  const [stem = ""] = termsOf(word);
  return Math.max(0, text.toLowerCase().indexOf(stem.slice(0, Math.max(4, stem.length - 1))));
}

function partsOf(key: string): { id: string; pathKey: string } {
  const [id = "", , ...rest] = key.split(" ");
  return { id, pathKey: rest.join(" ") };
}

async function searchedText({ database }: Drive, { is_text, blob_id, size }: DriveEntry): Promise<string> {
  if (!is_text || !blob_id) return "";
  return (await bytesOf(database, blob_id, 0, Math.min(size, SEARCHED_BYTES))).toString();
}
