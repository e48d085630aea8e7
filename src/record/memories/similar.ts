import { termsOf, wordsOf } from "../../core/search/words.ts";
import { oneLine } from "../../lib/text.ts";
import { type Entry, isInForce, LABELS, type Memory, type Summary } from "./entry.ts";
import { contentLabel, plainContent } from "./indexing.ts";
import { allOn } from "./search.ts";
import { type EntrySource, type Found, labelled } from "./sources.ts";

/** The part of their terms that two texts must share to be shown as near-duplicates. */
export const ALIKE = 0.5;

const COMPARED_LENGTH = 1000;
const CANDIDATES = 10;
const MAX_SHOWN = 3;
/** Each entry is compared with the latest few others that have one of its rarest terms, so the cost stays linear. */
const RAREST_TERMS = 5;
const NEIGHBOURS = 20;

/** Entries in force that have the same title or say much the same. They are only ever shown, never changed. */
export function entriesLike<Item extends Entry>(
  sources: EntrySource<Item>[],
  entry: Pick<Entry, "id" | "title" | "content">,
): Found<Item>[] {
  const terms = termsIn(entry.content);
  // Short enough to be ranked as one thought rather than sentence by sentence.
  const query = oneLine(entry.content.slice(0, COMPARED_LENGTH), 240);
  const alike = sources
    .flatMap((source) =>
      source.entries.rank(query, { limit: CANDIDATES, accept: isInForce }).map(({ item }) => ({ source, item })),
    )
    .map((found) => {
      const others = [...termsIn(found.item.content)];
      return { found, likeness: likeness(others.filter((term) => terms.has(term)).length, terms.size, others.length) };
    })
    .filter(({ likeness }) => likeness >= ALIKE)
    .sort((a, b) => b.likeness - a.likeness);
  const all = [
    ...labelled(sources, contentLabel(entry.content), CANDIDATES),
    ...labelled(sources, LABELS.title(entry.title), CANDIDATES),
    ...alike.map(({ found }) => found),
  ].filter(({ item }) => item.id !== entry.id && isInForce(item));
  return [...new Map(all.map((found) => [found.item.id, found])).values()].slice(0, MAX_SHOWN);
}

/** Groups of memories in force that say much the same as the group's first, or share its topic key. Largest first. */
export function duplicatesOn(source: EntrySource<Memory>, threshold: number): Found<Memory>[][] {
  const find = () => groupsOf(allOn(source).filter(isInForce), threshold);
  const groups = threshold === ALIKE ? source.entries.remember("duplicates", find) : find();
  return groups.map((group) => group.map((item) => ({ source, item })));
}

/** One object for each distinct term, which spares the comparisons below any hashing. */
interface Term {
  text: string;
  count: number;
  /** The memory that was last looked at, of those that have it. */
  holder?: Compared;
  /** The firsts of groups that have it among their rarest. */
  leaders: Compared[];
}

interface Compared {
  item: Summary<Memory>;
  terms: Term[];
  group: Summary<Memory>[];
}

function groupsOf(items: Summary<Memory>[], threshold: number): Summary<Memory>[][] {
  const vocabulary = new Map<string, Term>();
  const counted = (text: string): Term => {
    const term = vocabulary.get(text) ?? { text, count: 0, holder: undefined, leaders: [] };
    if (term.count++ === 0) vocabulary.set(text, term);
    return term;
  };
  const memories = items.map(
    (item): Compared => ({ item, terms: [...termsIn(item.content)].map(counted), group: [item] }),
  );

  const byTopic = new Map<string | undefined, Compared>();
  const byContent = new Map<string, Compared>();
  for (const memory of memories) {
    const { item, terms } = memory;
    for (const term of terms) term.holder = memory;
    const isAlike = (other: Compared): boolean => {
      let shared = 0;
      for (const term of other.terms) if (term.holder === memory) shared++;
      return likeness(shared, terms.length, other.terms.length) >= threshold;
    };
    const topic = item.topic_key && LABELS.topic(item.topic_key);
    const rarest = terms
      .filter(({ count }) => count > 1)
      .sort((a, b) => a.count - b.count || (a.text < b.text ? -1 : 1))
      .slice(0, RAREST_TERMS);
    const content = plainContent(item.content);
    let leader = byTopic.get(topic) ?? byContent.get(content);
    for (const term of rarest) leader ??= term.leaders.slice(-NEIGHBOURS).find(isAlike);
    if (leader) leader.group.push(item);
    else {
      if (topic) byTopic.set(topic, memory);
      byContent.set(content, memory);
      for (const term of rarest) term.leaders.push(memory);
    }
  }
  return memories
    .map(({ group }) => group)
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length);
}

function termsIn(content: string): Set<string> {
  const start = content.slice(0, COMPARED_LENGTH);
  const terms = new Set<string>();
  for (const word of wordsOf(start)) for (const term of termsOf(word)) if (!term.startsWith("~")) terms.add(term);
  return terms.size > 0 ? terms : terms.add(start);
}

function likeness(shared: number, some: number, others: number): number {
  return shared / (some + others - shared);
}
