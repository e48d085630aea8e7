import { EVERY_ITEM } from "../../../core/search/collection.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { oneLine } from "../../../lib/text.ts";
import type { Finding } from "../../context/examine.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import { findSuccessors } from "../read/successors.ts";
import { storedReadings } from "./catch-up.ts";
import { loggedIn } from "./entries.ts";
import type { Entry } from "./entry.ts";
import type { FollowedLogs } from "./followed-logs.ts";
import { countsText } from "./summary.ts";

/** Each log that the call's checkout follows, with a line about it. */
export async function followedLogsOf(context: ToolContext) {
  const followed = context.call.overlay as FollowedLogs | undefined;
  const all = followed ? (await context.collection(DECISIONS)).find(EVERY_ITEM) : [];
  return (followed?.place.logs ?? []).map((log) => {
    const members = all.filter(({ inLog }) => inLog?.log === log.path);
    const about = log.package ? `, about ${oneLine(log.package)}` : "";
    return {
      json: { ...log, decisions: members.length },
      text: `${oneLine(log.path)}: ${countsText(members)}${about}`,
    };
  });
}

/** What may make the followed logs count otherwise than their team thinks. Unreadable files are named by every call. */
export async function examineLogs(context: ToolContext): Promise<Finding[]> {
  const followed = context.call.overlay as FollowedLogs | undefined;
  if (!followed) return [];
  await followed.collection();
  const table = await followed.table();
  const readings = storedReadings(table);
  const findings: Finding[] = [];
  const inUse = new Set<string | undefined>();
  for (const log of followed.place.logs) {
    const adrs = loggedIn(readings, [log]).map(({ adr }) => adr);
    findSuccessors(adrs);
    for (const { path, notes } of adrs) {
      inUse.add((JSON.parse(table.entry(path) ?? "{}") as Partial<Entry>).adr?.triggersFile);
      findings.push(...notes.filter(isAboutStanding).map((message) => ({ code: "unclear_adr", path, message })));
    }
  }
  const strays = readings.filter(({ triggers, path }) => triggers && !inUse.has(path));
  const message = "No followed ADR has this name. Rename it after its ADR, or delete it.";
  return [...findings, ...strays.map(({ path }) => ({ code: "stray_triggers", path, message }))];
}

function isAboutStanding(note: string): boolean {
  return /\bstatus\b|no single decision|each other/.test(note);
}
