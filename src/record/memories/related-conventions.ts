import { bestOf } from "../../core/search/excerpt.ts";
import type { Match } from "../../core/search/ranking.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { aliasesOf } from "../../core/tools/search.ts";
import { oneLine } from "../../lib/text.ts";
import { matchedText } from "../decisions/hit-text.ts";
import { CANDIDATES, isOnlyEveryday, type RelatedOptions } from "../decisions/related.ts";
import { cuesOf } from "../triggers/cues.ts";
import { avoidedBy } from "../triggers/triggers.ts";
import { type Convention, LABELS } from "./entry.ts";
import { CONVENTIONS } from "./kinds.ts";
import { rankEntries } from "./search.ts";
import { type EntrySource, labelled, sourcesOf, type View, viewOf } from "./sources.ts";

const MAX_HITS = 5;
const MAX_LEADS = 2;
const MAX_RULE_LENGTH = 350;

export type ConventionHit = ReturnType<typeof hitOf>;

/** The conventions in force that bear on an approach, judged as decisions are. The strong ones come first. */
export async function relatedConventions(
  context: ToolContext,
  approach: string,
  { files = [], embeddingBudget }: RelatedOptions = {},
): Promise<ConventionHit[]> {
  const sources = await sourcesOf(context, CONVENTIONS);
  const selection = { limit: CANDIDATES, cuesOf: (item: Convention) => cuesOf(item, avoidedBy(item)) };
  const ranked = await rankEntries(context, sources, approach, selection, embeddingBudget);
  const governing = files.length > 0 ? await governingOf(context, sources, files) : [];
  const aliases = await aliasesOf(context);
  const hits = new Map<string, ConventionHit>();
  for (const found of ranked) {
    const { strong, words } = found.match;
    if (strong || !isOnlyEveryday(words)) hits.set(found.item.id, hitOf(viewOf(found), found.match, aliases));
  }
  for (const { item, files } of governing) {
    const match = { strong: true, words: hits.get(item.id)?.matched_words ?? [] };
    hits.set(
      item.id,
      hitOf(
        item,
        match,
        aliases,
        files.map(({ path }) => path),
      ),
    );
  }
  const ofStrength = (strength: string) => [...hits.values()].filter((hit) => hit.strength === strength);
  return [...ofStrength("strong").slice(0, MAX_HITS), ...ofStrength("weak").slice(0, MAX_LEADS)];
}

async function governingOf(context: ToolContext, sources: EntrySource<Convention>[], files: string[]) {
  const { governingAmong } = await import("../decisions/governing.ts");
  return governingAmong(labelled(sources, LABELS.inForce).map(viewOf), files, context.call.checkout);
}

function hitOf(
  convention: View<Convention>,
  { strong, words }: Pick<Match, "strong" | "words">,
  aliases: string[][],
  paths?: string[],
) {
  const { id, title, scope, category, revision_count, triggers, content } = convention;
  const avoided = avoidedBy(convention);
  const named = strong ? bestOf(triggers.avoid ?? [], words, aliases) : -1;
  return {
    ...{ id, title, scope, category, revision_count },
    rule: oneLine(triggers.rule ?? (content || title), MAX_RULE_LENGTH),
    strength: strong ? "strong" : "weak",
    matched_words: words,
    matched_paths: paths,
    ruled_out: avoided[named],
  };
}

/** A lead is one line. A strong hit opens with the rule or, without one, with the start of the convention's text. */
export function conventionHitText(hit: ConventionHit): string {
  const { id, title, rule, strength, ruled_out: ruledOut } = hit;
  if (strength === "weak") return `- ${id}  [convention] [weak] ${quoteLine(title, 50)} (${matchedText(hit, 2, 24)})`;
  return [
    `- ${id}  [convention] ${quoteLine(rule)}`,
    // A title that was taken from the text says nothing beside it.
    !rule.startsWith(title.replace(/…$/, "")) && `  From ${quoteLine(title, 80)}`,
    ruledOut && `  Rules out ${quoteLine(ruledOut.name, 60)}`,
    `  Matched: ${matchedText(hit, 4, 60)}`,
  ]
    .filter(Boolean)
    .join("\n");
}
