import { EVERYDAY_STEMS, FUNCTION_WORDS } from "../../core/search/common-words.ts";
import { analyse } from "../../core/search/words.ts";
import type { Alternative } from "./decision.ts";
import { PRODUCT_NAMES, PRODUCT_SPELLINGS } from "./products.ts";

/** A thing that a rejected alternative names and that code could bring in. */
export interface Option {
  /** A name as `keyOf` gives it, or the stems of a phrase with spaces between them. */
  key: string;
  /**
   * - `whole`: the thing itself was rejected, as in "Kafka".
   * - `purpose`: it was rejected for one job, as in "Redis for sessions".
   * - `aspect`: one way of using it was, as in "React class components".
   * - `phrase`: it is a technique, as in "Advisory locks".
   */
  scope: "whole" | "purpose" | "aspect" | "phrase";
  /** The name can mean nothing else, so it counts inside a longer one too. */
  isUnmistakable: boolean;
  /** How code spells it, if it is a class, a function or an annotation. */
  symbol?: string;
  /** The stems of the alternative's other words. */
  about: string[];
}

const WORD = /@?[\p{L}\p{N}]+(?:[-_./][\p{L}\p{N}]+)*/gu;
/** Words around a name that do not narrow it. */
const FILLER =
  /^(?:a|an|the|use|using|adopt(?:ing)?|add(?:ing)?|keep(?:ing)?|stay(?:ing)?|stick(?:ing)?|switch(?:ing)?|mov(?:e|ing)|migrat(?:e|ing)|going|back|just|plain|managed|hosted|self-hosted|apache|amazon|aws|google|azure|microsoft|library|package|framework|crate|gem|module|sdk|client|driver|server|cluster|orm|v?\d[\d.x]*)$/i;
/** What follows one of these is being given up, not brought in. */
const NEGATION =
  /\b(?:no|not|never|don['’]t|without|avoid\w*|drop(?:ping)?|remov(?:e|ing)|instead of|rather than|over|away from|off|upgrad(?:e|ing)|our own)\b.*|\breplac(?:e|ing)\b.*?(?:\b(?:with|by)\b|$)|\bfrom\b.*?(?=\bto\b)/gi;
/** In every project, whatever it decided. */
const UBIQUITOUS = new Set(
  `api rest http https json xml csv sql html css url uri utc id ids ui cli ci db io os ip tcp tls sdk orm git node js
  javascript typescript python java go rust ruby linux windows macos github markdown test tests time log logging core`.split(
    /\s+/,
  ),
);
const COINED = /^(?=.*[a-z])(?:[A-Za-z]+[a-z][A-Z]|[A-Z]{3,}[a-z]{2})/;
/** One name, in spite of marks that would otherwise make it a list: `vimeo/psalm`, `Registry::get`, `@Route`. */
const QUALIFIED =
  /^(?:[a-z][\da-z_.-]*[/:][\da-z_./-]+|[@\\][A-Z][\w\\]*|\w+(?:::|\\)[\w\\]+|[A-Z]\w+\.(?![jJ][sS]$|io$)\w+|\w+\/[A-Z])$/;

/** One spelling for a name: "Moment.js", `moment` and `momentjs` are one thing, as are "Postgres" and "PostgreSQL". */
export function keyOf(name: string): string {
  const key = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return PRODUCT_NAMES.get(key) ?? key.replace(/(?<=...)js$/, "");
}

export function stemsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(analyse).flatMap(({ parts, grammar }) => (grammar ? [] : parts));
}

/** The names that a key goes by: a product's own and its packages'. */
export function spellingsOf(key: string): string[] {
  return PRODUCT_SPELLINGS.get(key) ?? [key];
}

/** The words for what a decision's title takes up. */
export function namesAdoptedIn(title: string): string[] {
  return (title.replace(NEGATION, "").match(WORD) ?? [])
    .flatMap((word) => [word, ...word.split(/[-/]/)])
    .filter((word) => !FILLER.test(word) && !FUNCTION_WORDS.has(word.toLowerCase()) && !UBIQUITOUS.has(keyOf(word)));
}

/**
 * All that a decision or a convention rules out. `avoid` are the alternatives that are plain names, and not prose. The
 * index holds these keys, so raise `DECISIONS.format` when they change.
 */
export function optionsOf(rejected: Alternative[], avoid: string[] = []): (Option & { alternative: Alternative })[] {
  return rejected.flatMap((alternative) =>
    optionsIn(alternative.name, avoid.includes(alternative.name)).map((option) => ({ ...option, alternative })),
  );
}

/** What an alternative's name offers, which may be several things: "Kafka or RabbitMQ", "A broker (Kafka, NATS)". */
export function optionsIn(name: string, isOneName = false): Option[] {
  const bare = name.replace(/^`(.*)`$/, "$1").replace(/\(\)$/, "");
  // A name to avoid is a name even where prose would take it for grammar, as with the gem `whenever`.
  if (!QUALIFIED.test(bare) && !(isOneName && FUNCTION_WORDS.has(bare))) return optionsListedIn(name);
  const symbol = /[A-Z]/.test(bare) ? bare.replace(/^[@\\]/, "") : undefined;
  const whole: Option = { key: keyOf(bare), scope: "whole", isUnmistakable: false, symbol, about: [] };
  // In prose, "zod/yup" is a list as often as it is a package.
  return isOneName || symbol ? [whole] : [whole, ...optionsListedIn(name)];
}

function optionsListedIn(name: string): Option[] {
  const asides = [...name.matchAll(/\(([^()]*)\)/g)].map(([, aside = ""]) => aside.replace(/\be\.g\./, ""));
  const main = name.replace(/\([^()]*\)/g, " ");
  const listed = [main, ...asides].flatMap((part, at) => {
    const kept = part.replace(NEGATION, "");
    // What follows the last item of a list holds for each: "Kafka or NATS for events".
    const [, list = kept, rest = ""] = /^(.*?)( (?:for|as) .*)$/i.exec(kept) ?? [];
    const items = list.split(/[,;:]| \/ |(?<!@\S{1,60})\/|\b(?:or|such as|like)\b| [-–—] /i);
    return items.flatMap((item, position) => optionsOfOne(item + rest, at === 0 && position === 0));
  });
  return listed.filter(({ key }) => key.length > 1);
}

function optionsOfOne(text: string, isFirst: boolean): Option[] {
  const all = text.match(WORD) ?? [];
  const kept = all.filter((word) => !FILLER.test(word));
  const isGrammar = (word: string | undefined): boolean => FUNCTION_WORDS.has(word?.toLowerCase() ?? "");
  const words = kept.slice(
    Math.max(
      0,
      kept.findIndex((word) => !isGrammar(word)),
    ),
  );
  const headEnd = words.findIndex(isGrammar);
  const head = headEnd < 0 ? words : words.slice(0, headEnd);
  const isTitleCase =
    words.every((word) => isGrammar(word) || !/^[a-z]/.test(word)) &&
    words.some((word, at) => at > 0 && !isGrammar(word) && !isGrammar(words[at - 1]));
  const isCalledAPackage = words.length === 1 && /\b(?:library|package|gem|crate|module)$/i.test(text.trim());
  const hasArticle = /^(?:an?)$/i.test(all[0] ?? "");

  const options = words.flatMap((word, at): Option | [] => {
    const key = keyOf(word);
    const isUnmistakable = PRODUCT_NAMES.has(key) || COINED.test(word) || /^@.*\//.test(word);
    const isMarked =
      text.includes(`\`${word}\``) ||
      /\.js$/i.test(word) ||
      (/^[A-Z][a-z]/.test(word) && (word !== all[0] || !isFirst) && !isTitleCase);
    // A capital says nothing at the start, so there a word must stand alone to be taken for a name.
    const isEveryday = all.length > 1 && EVERYDAY_STEMS.has(stemsOf(word).join(" "));
    const isHead = at === 0 && head.length === 1 && !hasArticle && (!isEveryday || isCalledAPackage);
    if (isGrammar(word) || UBIQUITOUS.has(key) || !(isUnmistakable || isMarked || isHead)) return [];
    const about = stemsOf(words.toSpliced(at, 1).join(" ")).filter((stem) => !EVERYDAY_STEMS.has(stem));
    const standsAlone =
      (at === 0 || isGrammar(words[at - 1])) &&
      (at === words.length - 1 || /^(?:for|as|with|and)$/i.test(words[at + 1] ?? ""));
    const scope = words.length === 1 ? "whole" : standsAlone ? "purpose" : "aspect";
    const symbol = !PRODUCT_NAMES.has(key) && /^[A-Za-z]+[a-z][A-Z]\w*$|^[a-z]+_\w+$/.test(word) ? word : undefined;
    return { key, scope, isUnmistakable, symbol, about };
  });
  if (head.length < 2 || head.length > 4) return options;

  // "Styled Components" and "React Query" may be one package's name.
  const joined: Option = {
    key: keyOf(head.join("")),
    scope: "purpose",
    isUnmistakable: false,
    about: stemsOf(words.slice(head.length).join(" ")),
  };
  const stems = stemsOf(head.filter((word) => !PRODUCT_NAMES.has(keyOf(word))).join(" "));
  const isTechnique =
    stems.length > 1 && head.length === words.length && stems.every((stem) => !EVERYDAY_STEMS.has(stem));
  const phrase: Option = { key: stems.join(" "), scope: "phrase", isUnmistakable: false, about: [] };
  return [...options, joined, ...(isTechnique ? [phrase] : [])];
}
