import { editFrontMatter, type FieldValue, readFrontMatter, writeFrontMatter } from "../../lib/front-matter.ts";
import { contained, outlineOf, slugOf } from "../../lib/markdown.ts";
import { oneLine } from "../../lib/text.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";
import { DECISIONS_FOLDER, type Decision, padded, type Status } from "./decision.ts";
import { isRejectedHeading, layoutOf } from "./parse.ts";

export function pathOf({ number, title }: Pick<Decision, "number" | "title">): string {
  return `${DECISIONS_FOLDER}/${padded(number)}-${slugOf(title) || "decision"}.md`;
}

/** The one way that a decision is written. `extra` keys follow the known ones. */
export function formatDecision(decision: Decision & { date: string }, extra: Record<string, FieldValue> = {}): string {
  const frontMatter = writeFrontMatter({
    date: new Date(decision.date),
    version: decision.version,
    status: decision.status,
    confidence: decision.confidence,
    decision_type: decision.decisionType ?? null,
    reversibility: decision.reversibility ?? null,
    source: decision.source ?? null,
    files_affected: decision.files,
    supersedes: decision.supersedes?.toString() ?? null,
    superseded_by: decision.supersededBy?.toString() ?? null,
    base_commit: decision.baseCommit,
    author: decision.author,
    status_reason: decision.statusReason,
    amends: decision.amends?.toString(),
    resolves_questions: decision.resolves?.length ? decision.resolves : undefined,
    refers_to: decision.refersTo?.length ? decision.refersTo : undefined,
    ...extra,
  });
  const blocks = [
    titleLine(decision),
    "## Decision",
    asRationale(decision.rationale),
    rejectedSection(decision.rejected),
  ];
  return `${frontMatter}\n${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** Adds a dated paragraph to the end of the rationale, as version `version`. Everything else stays as it is. */
export function withUpdate(original: string, update: { version: number; date: string; text: string }): string {
  const paragraph = asRationale(`*Update (v${update.version}) — ${update.date}:* ${update.text.trim()}`);
  return editKeepingStyle(editFrontMatter(original, { version: update.version }), (text) => {
    const { body } = readFrontMatter(text);
    const end = text.length - body.length + layoutOf(body).rationale[1];
    const { openFence } = outlineOf(body);
    const before = text.slice(0, end).trimEnd() + (openFence && end === text.length ? `\n${openFence}` : "");
    return `${before}\n\n${paragraph}\n${end < text.length ? `\n${text.slice(end)}` : ""}`;
  });
}

/** Replaces the title, rationale and rejected alternatives. Other sections and the front matter stay as they are. */
export function withContent(
  original: string,
  decision: Pick<Decision, "number" | "title" | "rationale" | "rejected">,
): string {
  return editKeepingStyle(original, (text) => {
    const { body } = readFrontMatter(text);
    const { title, rationale, rejected } = layoutOf(body);
    const blocks = [
      body.slice(0, title?.start ?? 0).trim(),
      titleLine(decision),
      body.slice(title?.end ?? 0, rationale[0]).trim(),
      asRationale(decision.rationale),
      rejectedSection(decision.rejected),
      body.slice(Math.max(rationale[1], rejected?.[1] ?? 0)).trim(),
    ];
    return `${text.slice(0, text.length - body.length)}\n${blocks.filter(Boolean).join("\n\n")}\n`;
  });
}

export function withSuccessor(original: string, successor: number): string {
  return withStatus(original, "superseded", { superseded_by: String(successor) });
}

export function withStatus(original: string, status: Status, fields: Record<string, FieldValue> = {}): string {
  return editFrontMatter(original, { status, ...fields });
}

function titleLine({ number, title }: Pick<Decision, "number" | "title">): string {
  return `# ${padded(number)} — ${oneLine(title)}`;
}

function rejectedSection(rejected: Decision["rejected"]): string {
  const blocks = rejected.flatMap(({ name, reason }) => [
    `### ${oneLine(name)}`,
    contained(normalized(reason).trim(), ({ depth }) => depth <= 3),
  ]);
  return blocks.length > 0 ? ["## Rejected Alternatives", ...blocks.filter(Boolean)].join("\n\n") : "";
}

function asRationale(text: string): string {
  return contained(normalized(text).trim(), isRejectedHeading);
}
