import { LANGUAGES, TOPICS, type Topic } from "./languages.ts";
import { inAny } from "./vocabulary.ts";

const PATTERNS = TOPICS.map((topic) => [topic, new RegExp(`^${inAny(({ labels }) => labels[topic])}$`)] as const);
const BY_LANGUAGE = Object.entries(LANGUAGES).map(
  ([tag, language]) =>
    [tag, new RegExp(`^${inAny(({ labels }) => Object.values(labels).join("|"), [language])}$`)] as const,
);

// A log repeats the same few labels in every file.
const known = new Map<string, Topic | undefined>();
const MOST_KNOWN = 10_000;

/** The topic that a heading or label names, whatever its numbering, case, emoji or aside in brackets. */
export function topicOf(label: string): Topic | undefined {
  if (label === "" || label.length > 80) return undefined;
  if (known.size > MOST_KNOWN) known.clear();
  if (!known.has(label)) known.set(label, lookUp(label));
  return known.get(label);
}

function lookUp(label: string): Topic | undefined {
  const name = plainLabel(label);
  const topic = PATTERNS.find(([, pattern]) => pattern.test(name))?.[0];
  if (topic) return topic;
  // A label may be given in two languages: "Statut / Status", "背景 Context".
  const both = /^([^/]+) \/ ([^/]+)$/.exec(label) ?? /^([ぁ-鿿]+) ([a-z ]+)$/.exec(name);
  const [first, second] = (both?.slice(1) ?? []).map(topicOf);
  return first && second ? first : undefined;
}

/** The language that knows the most of these labels; English, if none knows more. */
export function languageOf(labels: string[]): string {
  const names = [...new Set(labels)].map(plainLabel);
  const counts = BY_LANGUAGE.map(([tag, known]) => ({ tag, count: names.filter((name) => known.test(name)).length }));
  return counts.reduce((best, one) => (one.count > best.count ? one : best)).tag;
}

function plainLabel(label: string): string {
  return label
    .normalize("NFKC")
    .replace(/\([^()]*\)/g, "")
    .replace(/^[^\p{L}]+|^[IVX]+\. |^[一二三四五六七八九十]+、/u, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
