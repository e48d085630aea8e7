import { type Convention, type Entry, LABELS, type Memory } from "../memories/entry.ts";
import {
  countOf,
  type EntrySource,
  type Found,
  inOrder,
  type View,
  viewOf,
  withoutCopies,
} from "../memories/sources.ts";
import { conventionText, entryGlimpse, entryLine } from "../memories/text.ts";
import { type ListOptions, listSection, type Section } from "./budget.ts";

/** A section, and the entries that it shows as far as its room goes. */
export interface EntrySection extends Section {
  candidates: Found<Entry>[];
}

export interface Layout {
  priority: number;
  isCompact: boolean;
}

interface Row<Item extends Entry> extends Found<Item> {
  line: string;
  fuller: string;
}

/** No line about an entry is shorter, so a budget tells how many are worth fetching. */
const SHORTEST_LINE = 40;
const PINNED_GLIMPSE = 200;

export function conventionSection(sources: EntrySource<Convention>[], layout: Layout, budget: number): EntrySection {
  const limit = Math.ceil(budget / SHORTEST_LINE);
  const rows = rowsOf(sources, [LABELS.briefed()], limit, budget >> 2, conventionText);
  return sectionOf(rows, layout, {
    heading: "## Conventions\nHow the team works here, weightiest first.",
    total: countOf(sources, LABELS.briefed()),
    // The default profile has no tools for conventions.
    more: "list_conventions, or `precedent list-conventions`",
  });
}

/** `glimpse` is how much of each memory's content to add where there is room. */
export function memorySection(
  sources: EntrySource<Memory>[],
  layout: Layout,
  { projectId, limit, glimpse }: { projectId: string; limit: number; glimpse: number },
): EntrySection {
  const labels = [LABELS.briefed(), LABELS.briefed(projectId)];
  const rows = rowsOf(sources, labels, limit, glimpse, (memory, length) =>
    entryGlimpse(memory, length || (memory.pinned ? PINNED_GLIMPSE : 0)),
  );
  const distinct = withoutCopies(rows);
  return sectionOf(distinct.slice(0, limit), layout, {
    heading: "## Memories",
    total: labels.reduce((total, label) => total + countOf(sources, label), distinct.length - rows.length),
    more: "search_memories",
  });
}

/** A source's rows are kept until one of its entries changes. */
function rowsOf<Item extends Entry>(
  sources: EntrySource<Item>[],
  labels: string[],
  limit: number,
  maxLength: number,
  fullerText: (entry: View<Item>, maxLength: number) => string,
): Row<Item>[] {
  const rowsOn = (source: EntrySource<Item>): Row<Item>[] =>
    labels
      .flatMap((label) => source.entries.find(label, limit))
      .map((item) => {
        const view = viewOf({ source, item });
        return { source, item, line: entryLine(view), fuller: fullerText(view, maxLength) };
      });
  return inOrder(
    sources.flatMap((source) => source.entries.remember(`rows ${labels} ${limit} ${maxLength}`, () => rowsOn(source))),
  );
}

function sectionOf(
  rows: Row<Entry>[],
  { priority, isCompact }: Layout,
  list: Pick<ListOptions, "heading" | "total" | "more">,
): EntrySection {
  const fuller = isCompact ? undefined : rows.map((row) => row.fuller);
  return { ...listSection({ ...list, priority, entries: rows.map(({ line }) => line), fuller }), candidates: rows };
}
