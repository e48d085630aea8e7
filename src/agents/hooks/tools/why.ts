import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { oneLine, plural, withRest } from "../../../lib/text.ts";
import { DAY_MS } from "../../../lib/time.ts";
import { labelOf, numberIn } from "../../../record/decisions/decision.ts";
import { decisionNumbered } from "../../../record/decisions/decisions.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { type Entry, type EntryKind, LABELS } from "../../../record/memories/entry.ts";
import { CONVENTIONS, MEMORIES } from "../../../record/memories/kinds.ts";
import { labelled, sourcesOf } from "../../../record/memories/sources.ts";
import { type LoggedHit, OUTCOMES } from "../hit-log.ts";
import { evidenceText, hitIdOf, hitLogOf } from "./hits.ts";

type Counts = Record<LoggedHit["outcome"], number>;

const MAX_SUBJECTS = 10;

export default defineTool({
  description:
    "Show what the hooks said and stopped in this project lately, on which evidence, and what was overridden. " +
    "The log stays on this machine, and holds no prompt.",
  input: v.object({
    subject: v.optional(described(v.string(), "Only the hits on this decision, convention or memory")),
    days: v.optional(described(v.pipe(v.number(), v.integer(), v.minValue(1)), "How far to look back"), 7),
    limit: v.optional(
      described(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(200)), "The most hits to list"),
      20,
    ),
  }),
  positional: ["subject"],
  examples: ["", "D42 --days 30"],
  effect: "read",
  permission: "record:read",
  localOnly: true,
  peopleOnly: true,
  async run({ subject, days, limit }, context) {
    const log = await hitLogOf(context);
    const number = subject === undefined ? undefined : numberIn(subject);
    const wanted = number === undefined ? subject?.trim().toLowerCase() : labelOf(number);
    const isWanted = (hit: { subject?: string }): boolean => wanted === undefined || hit.subject === wanted;
    const since = Date.now() - days * DAY_MS;
    const all = log
      .read()
      .filter((hit) => isWanted(hit) && Date.parse(hit.time) >= since)
      .reverse();
    const titleOf = await titlesIn(context);
    const subjects = [...new Set(all.flatMap((hit) => hit.subject ?? []))]
      .map((one) => ({ subject: one, hits: all.filter((hit) => hit.subject === one) }))
      .sort((a, b) => b.hits.length - a.hits.length)
      .slice(0, MAX_SUBJECTS);
    return {
      guard: (await context.settings()).get("hooks.guard"),
      total: all.length,
      counts: countsOf(all),
      subjects: subjects.map(({ subject, hits }) => ({ subject, title: titleOf(subject), counts: countsOf(hits) })),
      hits: all
        .slice(0, limit)
        .map((hit) => ({ id: hitIdOf(hit), ...hit, title: titleOf(hit.subject), is_wrong: log.isMarkedWrong(hit) })),
      marked_wrong: log.marks
        .filter(isWanted)
        .map((mark) => ({ id: hitIdOf(mark), ...mark, title: titleOf(mark.subject) })),
    };
  },
  text({ guard, total, counts, subjects, hits, marked_wrong: marks }, { days }) {
    const named = ({ subject, title }: { subject?: string; title?: string }): string =>
      [oneLine(subject ?? ""), title && quoteLine(title, 80)].filter(Boolean).join(" ");
    const section = (heading: string, lines: string[]): string[] => (lines.length > 0 ? ["", heading, ...lines] : []);
    const lines = hits.map((hit) => {
      const what = hit.evidence
        ? [named(hit), `on ${evidenceText(hit)}`]
        : [hit.moment === "start" ? "the rules in force" : "a reminder"];
      const columns = [(hit.id ?? "").padEnd(6), localTime(hit.time), hit.outcome.padEnd(10), hit.moment.padEnd(7)];
      return `${columns.join("  ")}  ${what.filter(Boolean).join(", ")}${hit.is_wrong ? " (marked wrong)" : ""}`;
    });
    return [
      `In the last ${plural(days, "day")}: ${countsText(counts) || "the hooks said nothing"}. hooks.guard is ${guard}.`,
      ...section(
        "Newest first:",
        withRest(lines, total, (rest) => `${rest}: see --limit`),
      ),
      ...section(
        "Most often:",
        subjects.map((one) => `- ${named(one)}: ${countsText(one.counts)}`),
      ),
      ...section(
        "Marked wrong:",
        marks.map((mark) => `${mark.id}  ${named(mark)}, on ${evidenceText(mark)}`),
      ),
      ...(hits.some(({ id }) => id)
        ? ["", "`precedent mark-wrong <id>` keeps a hit from coming back for that cause."]
        : []),
    ].join("\n");
  },
});

function countsOf(hits: LoggedHit[]): Counts {
  return Object.fromEntries(
    OUTCOMES.map((one) => [one, hits.filter(({ outcome }) => outcome === one).length]),
  ) as Counts;
}

function countsText(counts: Counts): string {
  return OUTCOMES.flatMap((outcome) => (counts[outcome] > 0 ? `${counts[outcome]} ${outcome}` : [])).join(", ");
}

function localTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

/** Titles are looked up and not logged, so that the log holds nothing that a purge would have to reach. */
async function titlesIn(context: ToolContext): Promise<(subject: string | undefined) => string | undefined> {
  const decisions = await context.collection(DECISIONS);
  const finder = async <Item extends Entry>(kind: EntryKind<Item>) => {
    const sources = await sourcesOf(context, kind);
    return (id: string) => labelled(sources, LABELS.id(id), 1)[0]?.item;
  };
  const [convention, memory] = [await finder(CONVENTIONS), await finder(MEMORIES)];
  return (subject = "") => {
    const number = numberIn(subject);
    return (number === undefined ? (convention(subject) ?? memory(subject)) : decisionNumbered(decisions, number))
      ?.title;
  };
}
