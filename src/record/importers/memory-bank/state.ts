import type { Store } from "../../../core/store/store.ts";
import { formatState, parseState, STATE_PATH } from "../../context/state.ts";
import { keepReplacedState } from "../../context/state-history.ts";
import { bodyOf } from "../../logs/read/body.ts";
import { readDocument } from "../../logs/read/document.ts";
import type { Merge } from "../merge-log.ts";
import type { ImportStatus } from "../report.ts";

/** Makes these files the current state. The state before moves to the state history, as with any update. */
export async function mergeState(merge: Merge, files: { source: string; text: string }[]): Promise<void> {
  if (files.length === 0) return;
  const { context, draft, report, prefer } = merge;
  const { store, call } = context;
  const file = formatState(files.map(({ text }) => bodyOf(readDocument(text), 2)).join("\n\n"), call.cause.time);
  const current = parseState((await store.read(STATE_PATH)) ?? "");
  const imported = await lastImportedState(store, call.cause.operation);

  let outcome: ImportStatus = imported === undefined ? "added" : "updated";
  if ([imported, current?.text].includes(parseState(file)?.text)) outcome = "unchanged";
  else if (imported !== undefined && imported !== current?.text && prefer !== "source") {
    outcome = prefer === "record" ? "unchanged" : "conflict";
  } else {
    if (current) await keepReplacedState(store, draft, current, call.cause.time);
    draft.write(STATE_PATH, file);
  }
  report.items.push(...files.map(({ source }) => ({ source, outcome, detail: STATE_PATH })));
}

async function lastImportedState(store: Store, importing: string): Promise<string | undefined> {
  for await (const { operation, version } of store.history({ path: STATE_PATH })) {
    if (operation === importing) return parseState((await store.readAt(STATE_PATH, version)) ?? "")?.text;
  }
  return undefined;
}
