import { folderOf } from "../../core/store/paths.ts";
import type { Draft, Store } from "../../core/store/store.ts";
import { shortHash } from "../../lib/hash.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";
import { STATE_HISTORY_PATH, type StateUpdate, withReplacedState } from "./state.ts";

export const STATE_ARCHIVE_FOLDER = "state_history";

/** In characters. The history keeps between one and two of these, which in any script is under sync's 1 MB. */
const ARCHIVE_LENGTH = 100_000;
const ENTRY_START = /^(?=## \d{4}-\d\d-\d\dT\d\d:\d\dZ[ \t]*$)/m;

export function isStateHistory(path: string): boolean {
  return path === STATE_HISTORY_PATH || folderOf(path) === STATE_ARCHIVE_FOLDER;
}

/** The entries of normalized text, oldest first, after whatever stands above them. Joined, they are the text. */
export function entriesOf(history: string): string[] {
  return history.split(ENTRY_START).filter(Boolean);
}

export function isOverlong(history: string): boolean {
  return history.length > 2 * ARCHIVE_LENGTH && normalized(history).length > 2 * ARCHIVE_LENGTH;
}

export async function keepReplacedState(store: Store, draft: Draft, replaced: StateUpdate, now: string): Promise<void> {
  await writeStateHistory(store, draft, withReplacedState(await store.read(STATE_HISTORY_PATH), replaced, now));
}

/**
 * Writes the history, with its oldest entries moved to archives, each of which links to the one before. Cuts are
 * counted from the start and a name follows from the text, so branches and replicas that rotate make the same files.
 */
export async function writeStateHistory(store: Store, draft: Draft, history: string): Promise<void> {
  let [link, rest] = ["", normalized(history)];
  while (link.length + rest.length > 2 * ARCHIVE_LENGTH) {
    const archive = cutShort(link + rest.slice(0, ARCHIVE_LENGTH - link.length));
    const day = /^## (\d{4}-\d\d-\d\d)T/m.exec(archive)?.[1] ?? "undated";
    const path = `${STATE_ARCHIVE_FOLDER}/${day}-${shortHash(archive)}.md`;
    // One that is there already may have been mended since.
    if ((await store.read(path)) === undefined) draft.write(path, archive);
    rest = rest.slice(archive.length - link.length);
    link = `Earlier states are in \`${path}\`.\n\n`;
  }
  draft.write(STATE_HISTORY_PATH, link ? editKeepingStyle(history, () => link + rest) : history);
}

/** Ends a text between entries or, inside a very long one, between lines or characters. */
function cutShort(text: string): string {
  const ends = [text.length - (entriesOf(text).at(-1)?.length ?? 0), text.lastIndexOf("\n") + 1];
  return text.slice(0, ends.find((end) => end > text.length / 2) ?? (text.isWellFormed() ? undefined : -1));
}
