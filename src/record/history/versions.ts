import type { DocumentChange, HistoryEntry, Store } from "../../core/store/store.ts";
import { oneLine } from "../../lib/text.ts";
import { PURGE } from "./operations.ts";

export interface Version {
  version: number;
  timestamp: string;
  trigger: string;
  trigger_detail: string;
  author: string | undefined;
  changes: DocumentChange[];
}

const MARKS = { added: "+", changed: "~", removed: "-" };

/** History also has refusals, another tool's events, and the receipts of writes that changed nothing. */
function isVersion({ refused, event, receipt, changes, operation }: HistoryEntry): boolean {
  const isBareReceipt = receipt !== undefined && changes.length === 0 && operation !== PURGE;
  return !refused && !event && !isBareReceipt;
}

/** Newest first. */
export async function versionsOf(store: Store, { path, limit }: { path?: string; limit: number }): Promise<Version[]> {
  await store.refresh();
  const versions: Version[] = [];
  for await (const entry of store.history({ path })) {
    if (!isVersion(entry)) continue;
    versions.push(versionOf(entry));
    if (versions.length === limit) break;
  }
  return versions;
}

export function versionOf({ version, time, operation, summary, origin, changes }: HistoryEntry): Version {
  return { version, timestamp: time, trigger: operation, trigger_detail: summary, author: origin.client, changes };
}

export function versionsText(versions: Version[], withFiles?: boolean): string {
  const lines = versions.map(({ version, timestamp, trigger, trigger_detail: detail, author, changes }) => {
    const time = timestamp.slice(0, 16).replace("T", " ");
    const line = `${String(version).padStart(5)}  ${time}  ${oneLine(`${trigger} ${detail}`, 200)}`;
    const files = withFiles ? changes.map(({ kind, path }) => `\n         ${MARKS[kind]} ${oneLine(path)}`) : [];
    return `${line}${author ? `  (${oneLine(author)})` : ""}${files.join("")}`;
  });
  return lines.join("\n") || "No versions.";
}
