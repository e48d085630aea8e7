import type { ToolContext } from "../../core/tools/context.ts";
import { EMBEDDING_BUDGETS } from "../../core/tools/embedding-budget.ts";
import { quoteBlock, quoteLine } from "../../core/tools/quote.ts";
import { searcherOf } from "../../core/tools/search.ts";
import { normalized } from "../../lib/text-file.ts";
import { briefing } from "../../record/context/briefing.ts";
import { labelOf, numberIn } from "../../record/decisions/decision.ts";
import { type DecisionSummary, decisionNumbered, latestOf } from "../../record/decisions/decisions.ts";
import { governingDecisions } from "../../record/decisions/governing.ts";
import { hitText } from "../../record/decisions/hit-text.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { hitFields, hitsFor } from "../../record/decisions/related.ts";
import { MEMORIES } from "../../record/memories/kinds.ts";
import { rankEntries } from "../../record/memories/search.ts";
import { sourcesOf, viewOf } from "../../record/memories/sources.ts";
import { entryGlimpse } from "../../record/memories/text.ts";
import type { detailOf } from "./detail.ts";

const MAX_QUERY = 20_000;
const MAX_DECISIONS_IN_FULL = 6;
const MAX_DECISION_LENGTH = 2500;
const MAX_DECISIONS = 40;
const MAX_MEMORIES = 6;
const MAX_MEMORY_LENGTH = 500;
const OVERVIEW_BUDGET = 10_000;
/** Words that have a slash or a file's ending. */
const PATH = /^[\w@.-]+(?:\/[\w@.*-]*)+$|^[\w-]{2,}\.[a-z]{1,5}$/;

type Detail = Awaited<ReturnType<typeof detailOf>>;

/**
 * What the record says that bears on a task, and the decisions that this shows. It keeps to the project's own
 * record, since what is made of it ends up on a task that the whole project reads.
 */
export async function contextFor(record: ToolContext, { task, comments }: Detail, changed: string[]) {
  const query = [task.title, task.description, ...comments.toReversed().map(({ body }) => body)]
    .join("\n")
    .slice(0, MAX_QUERY);
  const decisions = await record.collection(DECISIONS);
  const named = query.split(/[\s`"'()[\],;:]+/).map((word) => word.replace(/\.$/, ""));
  const files = [...new Set([...changed, ...named.filter((word) => PATH.test(word))])];
  const governing = await governingDecisions(decisions, files, task.repository ?? undefined);
  const hits = hitsFor(decisions, await searcherOf(record, decisions, EMBEDDING_BUDGETS.asked), query, { governing });
  const linked = task.decisions
    .flatMap((label) => decisionNumbered(decisions, numberIn(label) ?? 0) ?? [])
    .map((decision) => latestOf(decisions, decision) ?? decision);
  const bearing = [
    ...linked,
    ...[...hits.filter(({ strong }) => strong), ...governing].map(({ decision }) => decision),
  ];
  const shown = [...new Map(bearing.map((one) => [one.number, one])).values()].slice(0, MAX_DECISIONS);
  const leads = hits.filter(({ decision }) => !shown.some(({ number }) => number === decision.number));

  const sources = await sourcesOf(record, MEMORIES, true);
  const memories = await rankEntries(record, sources, query, { limit: MAX_MEMORIES }, EMBEDDING_BUDGETS.asked);
  const overview = await briefing(record, 0, { projectOnly: true, memories: 0, budget: OVERVIEW_BUDGET });
  const texts = await Promise.all(shown.map((one, index) => decisionText(record, one, index < MAX_DECISIONS_IN_FULL)));
  const sections = [
    section("Decisions that bear on it", texts.length > 0 ? texts : ["None clearly does."]),
    section("Decisions that may", leads.map(hitFields).map(hitText)),
    section(
      "Memories that may help",
      memories.map((hit) => entryGlimpse(viewOf(hit), MAX_MEMORY_LENGTH)),
    ),
    section("The project and its conventions", [overview.content]),
  ];
  const titles = Object.fromEntries(shown.map(({ number, title }) => [labelOf(number), title]));
  return { content: sections.filter(Boolean).join("\n\n"), decisions: Object.keys(titles), titles };
}

function section(heading: string, lines: string[]): string {
  return lines.length > 0 ? `# ${heading}\n\n${lines.join("\n")}` : "";
}

/** What it rejected stands in its first line, because that is the end of its text and may be cut. */
async function decisionText(record: ToolContext, decision: DecisionSummary, inFull: boolean): Promise<string> {
  const { number, status, title, path, rejected, triggers } = decision;
  const isActive = status === "active";
  const names = isActive ? rejected.slice(0, 10).map(({ name }) => quoteLine(name, 60)) : [];
  const rule = isActive && triggers.rule ? `${quoteLine(triggers.rule, 300)}, from ` : "";
  const line = `- ${labelOf(number)} [${status}${isActive ? "" : ", not in force"}] ${rule}${quoteLine(title, 150)}${names.length > 0 ? `, which rejected ${names.join(", ")}` : ""}`;
  if (!inFull) return line;
  const cut = { maxLength: MAX_DECISION_LENGTH, rest: () => `get_decision ${number}` };
  return `${line}\n${quoteBlock((await record.readIfAble(path, normalized)) ?? "", cut)}`;
}
