import { quoteLine } from "../../core/tools/quote.ts";
import { plural } from "../../lib/text.ts";
import type { Entry, EntryKind } from "./entry.ts";
import type { Imported } from "./importing.ts";
import { type Found, type View, viewOf } from "./sources.ts";
import { entryGlimpse } from "./text.ts";
import type { Written } from "./writing.ts";

/** What every tool that writes one entry replies. */
export type Saved<Item extends Entry> = View<Item> & {
  outcome: Written<Item>["outcome"];
  similar?: View<Item>[];
  /** Says that one with its words or title was rejected, and why. */
  earlier_rejection?: string;
};

export function savedOf<Item extends Entry>(written: Written<Item>, similar: Found<Item>[] = []): Saved<Item> {
  return {
    ...viewOf(written),
    outcome: written.outcome,
    similar: similar.length > 0 ? similar.map(viewOf) : undefined,
  };
}

/** `done` says what an update did. */
export function savedText(
  saved: Saved<Entry>,
  done = `updated (revision ${saved.revision_count}; history keeps the earlier text)`,
): string {
  const { id, scope, outcome, replaces, similar } = saved;
  const name = `${id} [${scope}] ${quoteLine(saved.title, 120)}`;
  const waiting = `not in force until a person runs \`precedent approve ${id}\``;
  const sentence = {
    created: `Saved as ${name}.`,
    updated: `${name} is ${done}.`,
    unchanged: `${name} is already so${saved.status === "proposed" ? `, and ${waiting}` : ""}. Nothing was changed.`,
    proposed: `${replaces ? `A change to ${replaces} is proposed` : "Proposed"} as ${name}, and ${waiting}.`,
  }[outcome];
  const said = [sentence, saved.earlier_rejection].filter(Boolean).join("\n");
  if (!similar) return said;
  const advice =
    "These have the same title or say much the same, and were kept. If one is out of date, update or archive it:";
  return [said, advice, ...similar.map((entry) => entryGlimpse(entry, 200))].join("\n");
}

export function importedText(
  { noun, name }: Pick<EntryKind<Entry>, "noun" | "name">,
  { imported, proposed, skipped }: Imported,
): string {
  return [
    `Imported ${plural(imported, noun, name)}.`,
    proposed > 0 && `${proposed} of them wait for \`precedent approve\`.`,
    skipped > 0 && `Skipped ${skipped} that were here already.`,
  ]
    .filter(Boolean)
    .join(" ");
}
