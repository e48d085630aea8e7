import { quoteLine } from "../../core/tools/quote.ts";
import { oneLine } from "../../lib/text.ts";
import type { Alternative, Status } from "./decision.ts";
import type { HitFields } from "./related.ts";

interface Detail {
  label: string;
  text: string;
}

const MAX_HIT_LENGTH = 600;

const STANDINGS: Record<Status, string> = {
  active: "",
  proposed: "not yet in force",
  rejected: "already tried and turned down",
  retired: "already tried and ended",
  superseded: "no longer in force, and its successor is missing",
};

/** A weak hit is one line. A strong one says enough to act on, in at most 600 characters. A caution follows either. */
export function hitText(hit: HitFields): string {
  const text = hit.strength === "weak" ? weakLine(hit) : strongLines(hit);
  return hit.caution ? `${text}\n  Warning: ${oneLine(hit.caution, 300)}` : text;
}

function weakLine(hit: HitFields): string {
  const replaces = hit.matched_predecessor && `replaces ${labelOfId(hit.matched_predecessor.id)}`;
  const notes = [STANDINGS[hit.status], replaces, matchedText(hit, 2, 24)].filter(Boolean).join("; ");
  return `- ${labelOfId(hit.id)}  [${hit.status}] [weak] ${hit.rule ? quoteLine(hit.rule, 80) : quoteLine(hit.title, 50)} (${notes})`;
}

function strongLines(hit: HitFields): string {
  const { matched_predecessor: old, rejected_alternative: alternative, status_reason: statusReason } = hit;
  const origin = [hit.date, hit.author && oneLine(hit.author, 24)].filter(Boolean).join(", ");
  const notes = [
    STANDINGS[hit.status],
    old && `replaces ${labelOfId(old.id)} ${quoteLine(old.title, 50)}, which was superseded`,
  ];
  const start = `- ${labelOfId(hit.id)}  [${hit.status}] `;
  const source = [`${quoteLine(hit.title, 100)}${origin && ` (${origin})`}`, ...notes].filter(Boolean).join(", ");
  // A rule goes first and stands in for the lede.
  const heading = `${hit.rule ? "  From " : start}${source}`;
  const matched = `  Matched: ${matchedText(hit, 4, 60)}`;
  const details = [
    hit.rule ? { label: start, text: hit.rule } : { label: "  ", text: hit.rationale_preview },
    { label: `  Why ${hit.status}: `, text: statusReason ?? "" },
  ].filter(({ text }) => text);
  // What a decision that is not in force would rule out is not ruled out.
  if (hit.status === "active") {
    if (alternative) details.push(rejection("Rejected", alternative, hit.rule));
    else if (old?.rejected_alternative)
      details.push(rejection(`Earlier, ${labelOfId(old.id)} rejected`, old.rejected_alternative));
  }
  const lines = fitted(details, MAX_HIT_LENGTH - heading.length - matched.length - 1);
  return [...lines.toSpliced(hit.rule ? 1 : 0, 0, heading), matched].join("\n");
}

/** The reason for a name in `avoid` is the rule, which is not said twice. */
function rejection(verb: string, { name, reason }: Alternative, rule?: string): Detail {
  const text = reason === rule ? "" : reason;
  return { label: `  ${verb} ${quoteLine(name, 60)}${text && ": "}`, text };
}

/** Shares the room evenly, passing on what a short text does not need. */
function fitted(details: Detail[], room: number): string[] {
  const lines = details.map(() => "");
  let left = details.reduce((rest, { label }) => rest - `${label}“”\n`.length, room);
  const shortestFirst = [...details.entries()].sort(([, a], [, b]) => a.text.length - b.text.length);
  shortestFirst.forEach(([index, { label, text }], done) => {
    const shown = oneLine(text, Math.floor(left / (details.length - done)));
    left -= shown.length;
    lines[index] = label + (shown && quoteLine(shown));
  });
  return lines;
}

export function matchedText(
  { matched_words: words, matched_paths: paths = [] }: Pick<HitFields, "matched_words" | "matched_paths">,
  count: number,
  maxLength: number,
): string {
  return oneLine([...paths.slice(0, 2), ...words].slice(0, count).join(", "), maxLength) || "by meaning";
}

function labelOfId(id: string): string {
  return id.replace("decision-", "D");
}
