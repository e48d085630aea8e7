import { FUNCTION_WORDS } from "../../../core/search/common-words.ts";
import { fencedLines } from "../../../lib/markdown.ts";

/** A name in a plan that may be a thing which the plan takes up. */
export interface Mention {
  name: string;
  /** With the heading or lead-in that it stands under. */
  sentence: string;
  /** The plan plainly says that it will use it. Otherwise it only might. */
  isSure: boolean;
}

/** What is known of a word, or of a few words together, that may name a rejected option. */
export interface Name {
  /** The same for every spelling of one thing. */
  key: string;
  /** It cannot be an ordinary word, as "requests" and "moment" can. */
  isUnmistakable: boolean;
}

type Stance = "uses" | "might use" | "mentions" | "gives up";

const MAX_PLAN_LENGTH = 200_000;
const MAX_NAME_WORDS = 3;
/** Of characters on each side of a name. It keeps the time linear on a sentence that never ends. */
const REACH = 300;

const anyOf = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;
const phrase = (source: string): RegExp => new RegExp(source, "i");

const ADOPTS = anyOf(`us(?:e|es|ing), add(?:s|ing)?, adopt(?:s|ing)?, install(?:s|ing)?, introduc(?:e|es|ing),
  import(?:s|ing)?, integrat(?:e|es|ing), leverag(?:e|es|ing), deploy(?:s|ing)?, provision(?:s|ing)?, requir(?:e|es|ing),
  (?:set|sets|setting|spin|spinning|stand|standing|wire|wiring|hook) up, setup, (?:bring|bringing|pull|pulling) in,
  (?:depend|rely|relying|build|built|based|standardi[sz]e) on, go(?:ing)? with, backed by, powered by, choose, pick`);
const BUILDS =
  anyOf(`creat(?:e|ing), build(?:ing)?, writ(?:e|ing), defin(?:e|ing), implement(?:ing)?, configur(?:e|ing),
  run, start, launch, enable, publish, send, emit, produce, consume, subscribe, push, stream, enqueue, queue, store, save,
  persist, keep, put, cache, index, validate, parse, format, render, fetch, call, connect, read, load, move, migrate,
  switch, port, convert, rewrite, route, host, serve, handle, model`);
const INSTRUMENT = anyOf("with, via, using, through, to, into, onto, in, on, from");

const BOUNDARY = /[;()]| [-–—] |—|\b(?:but|then|so|because|since|while|whereas)\b|([,:]\s|\b(?:and|by)\b)/gi;
const STARTS_CLAUSE = phrase(
  `^\\s*(?:instead |also |just )?(?:we|i|let|${ADOPTS}|${BUILDS}|replace|remove|drop)\\b(?!\\s*,)`,
);
const ENDS_IN_VERB = phrase(`\\b${ADOPTS} $`);
const DENIES = phrase(
  `n['’]t\\b|\\b${anyOf(`no, not, never, cannot, neither, nor, without, instead of, rather than, in place of, in lieu of,
  as opposed to, unlike, avoid\\w*, skip\\w*, stop\\w*, reject\\w*, rul(?:e|es|ed|ing) out, forbid\\w*, ban(?:s|ned|ning)?,
  against, except, (?:prefer\\w*|cho(?:o?se|sen|ice)|use|pick) .* over, alternatives? to`)}\\b`,
);
const REMOVES = phrase(
  `\\b${anyOf(`remov\\w+, drop\\w*, delet\\w+, uninstall\\w*, eliminat\\w+, retir\\w+, deprecat\\w+, decommission\\w*, disabl\\w+,
  ditch\\w*, strip\\w*, prun\\w+, purg\\w+, sunset\\w*, revert\\w*, rid of, clean\\w* up, away from, (?:turn|switch|shut)\\w* (?:off|down),
  (?:tear|tak)\\w* down, (?:rip|phas|tak|cut|tear|leav)\\w* out`)}\\b`,
);
/** Verbs that put one thing in the place of another, each with the words that lead to the new thing. */
const EXCHANGES: [verb: RegExp, towards: RegExp][] = [
  [/\breplac(?:e|es|ed|ing)\b/i, /\b(?:with|by)\b/i],
  [/\bswap(?:s|ping)?\b/i, /\b(?:with|for|to)\b/i],
  [/\b(?:rewrit|reimplement)(?:e|ing)?\b/i, /\b(?:in|with|using|on)\b/i],
  [/\b(?:migrat|mov|switch|port|convert|transition|chang)(?:e|ing)?\b/i, /\b(?:to|into|onto)\b(?!.*\b(?:from|off)\b)/i],
];
const MAKES_WAY_FOR = /\bin favou?r of\b|(?:→|->)\s*$/i;
const IS_GIVEN_UP = phrase(
  [
    `^(?: [\\w-]+)*? ${anyOf("is, are, was, were, been, be, gets?, stays?, remains?")} (?:\\w+ly |already |still |now )?${anyOf(
      "not, no, never, out, ruled, rejected, removed, dropped, deleted, replaced, gone, unused, uninstalled, unnecessary, overkill, too, deprecated, banned, off, forbidden, avoided",
    )}\\b`,
    `^\\W*${anyOf("rejected, ruled out, removed, removal, replacement, free, not (?:needed|used|required|allowed), no\\W*$")}\\b`,
    "^(?: \\w+){0,2} (?:\\w+n['’]t|(?:will|would|does|do|should|must|can) ?not|goes away)\\b",
    "^\\W*(?:→|->)",
  ].join("|"),
);
/** What is looked at, talked about or looked after is not taken up. */
const ONLY_LOOKS = phrase(
  `\\b${anyOf(`compar\\w+, versus, vs, evaluat\\w+, benchmark\\w*, weigh\\w*, research\\w*, investigat\\w+, why, whether,
  explain\\w*, mention\\w*, grep\\w*, search(?:ing)? for, look\\w* (?:for|at), find, audit\\w*, inventory, identify, locate, considered,
  upgrad\\w+, bump\\w*, currently, today, already, still, previously, formerly, once,
  used to, similar to, inspired by, like, such as`)}\\b|\\b(?:existing|current|legacy|old|remaining|leftover) (?:\\w+ )?$|^\\W*${anyOf(`document, describe, note, record, list, check, verify,
  confirm, review, inspect, search, fix, debug, rename`)}\\b`,
);
const HEDGES_BEFORE = phrase(
  `\\b${anyOf(`could, might, may, maybe, perhaps, possibly, optional(?:ly)?, if, unless, later, eventually, future, someday,
  consider(?:ing)?, either, option \\w, alternatively, ask`)}\\b|\\bor $`,
);
const HEDGES_AFTER = phrase(
  `\\?|^ (?:or|could|might|may|would)\\b|\\b${anyOf("later, eventually, in (?:the )?future, optional, if (?:needed|necessary|we|you|the (?:team|user))")}\\b`,
);
const ASIDE_HEADING = phrase(
  `\\b${anyOf(`alternatives?, options, considered, rejected, ruled out, out of scope, non-goals?, not, won['’]t, comparison, trade-?offs?,
  background, context, current(?:ly)?, today, existing, before, history, avoid, remov\\w+, delete, drop, uninstall, clean ?up`)}\\b`,
);
const OPEN_HEADING = phrase(`\\b${anyOf("risks?, questions?, future, later, follow-?ups?, optional, option \\w")}\\b`);
const TAKING_HEADING = phrase(`\\b(?:${ADOPTS}|dependenc(?:y|ies)|packages|libraries|stack)\\b`);

const MODIFIER = "(?!(?:for|of|about|that|which|when|where|to|from|in|on|with)\\b)[\\w@./+-]+,?\\s+";
const IS_OBJECT = phrase(`\\b${ADOPTS}:?\\s+(?:${MODIFIER}){0,4}$`);
const IS_BUILT = phrase(
  `^\\W*(?:(?:we|i)(?:['’]ll| will)? )?${BUILDS}\\s+(?:an?|new|one)\\s+(?:${MODIFIER}){0,2}$|^\\W*${BUILDS}\\s+$`,
);
const IS_INSTRUMENT = phrase(`\\b${INSTRUMENT}\\s+(?:${MODIFIER}){0,3}$`);
const IS_SUBJECT = phrase("^\\W*(?:\\w+ )?(?:will|shall|becomes?|as (?:the|our|an?))\\b");
/** Only here can an ordinary word be a name, as in "use requests for" but not "add requests counter". */
const BEFORE_NAME = phrase(
  `\\b(?:${ADOPTS}|(?<!deals? )with|via|(?:switch|migrate|move|port)\\w* (?:over )?to|i(?: -\\S+)*)\\s+$`,
);
const KIND_OF_THING = /^\s+(?:librar(?:y|ies)|package|module|crate|gem|framework|dependency|sdk)\b/i;
const MADE_WITH_THING =
  /^\s+(?:schema|validator|validation|instance|middleware|plugin|helper|util|type|resolver|hook|store)s?\b/i;
/** Endings that ordinary nouns have, and coined names seldom. */
const ORDINARY_ENDING = /(?:s|ing|ion|[ae]nce|ity|ment|ure|ed)$/;
const WORD = /@?[\p{L}\p{N}]+(?:[-_./][\p{L}\p{N}]+)*/gu;

/**
 * The names that a plan takes up, or may. One that it rules out, removes, compares or merely looks after is left out. It
 * reads English; in a plan in another language no mention is sure.
 */
export function mentionsIn(
  plan: string,
  lookUp: (words: string) => Name | undefined,
  mayHoldName: (text: string) => boolean = () => true,
): Mention[] {
  const found = [...sentencesOf(plan.slice(0, MAX_PLAN_LENGTH))].flatMap(({ text, under }) =>
    [...(mayHoldName(text) ? namesIn(text, lookUp) : [])].map(({ start, end, key, isPlain }) => {
      const [before = "", after = ""] = [
        text.slice(Math.max(0, start - REACH), start),
        text.slice(end, end + REACH),
      ].map((part) => part.replace(/[`*"“”]|(?<!\w)['_]|['_](?!\w)/g, ""));
      const stance = stanceOf(before, after, under);
      const sentence = `${under} ${before} ${after}`;
      return {
        key,
        name: text.slice(start, end),
        sentence,
        stance: stance === "uses" && !isPlain ? "might use" : stance,
      };
    }),
  );
  // A plan that gets rid of a thing has to name it in other steps too.
  const givenUp = new Set(found.filter(({ stance }) => stance === "gives up").map(({ key }) => key));
  return found
    .filter(({ key, stance }) => stance === "uses" || (stance === "might use" && !givenUp.has(key)))
    .map(({ key, name, sentence, stance }) => ({ name, sentence, isSure: stance === "uses" && !givenUp.has(key) }));
}

/** `under` is the heading, and the line that introduces the list, if there is one. */
function* sentencesOf(plan: string): Generator<{ text: string; under: string }> {
  const lines = plan.split(/\r\n?|\n/);
  const isCode = fencedLines(lines);
  let [heading, leadIn, leadInDepth] = ["", "", 0];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    const [marks = "", indent = "", mark] = /^(\s*)(#{1,6}\s|[-*+•]\s|\d+[.)]\s)?(?:\s*\[.\]\s)?/.exec(line) ?? [];
    let text = line.slice(marks.length).trim();
    if (!text) continue;
    if (isCode[at]) {
      // In code, `from` says where a thing is imported from, and a comment says nothing of use.
      const isAside = /^\s*(?:#|\/\/|-\s)/.test(line);
      if (!isAside)
        yield { text: text.replace(/^import\b.*\bfrom\b|^from\b/, "import"), under: `${heading} ${leadIn}` };
      continue;
    }
    const isHeading = mark?.startsWith("#") || (!mark && /^\*\*[^*]+\*\*:?$/.test(text));
    // A paragraph or an item may be wrapped.
    while (
      !isHeading &&
      !isCode[at + 1] &&
      /^\s*[\p{L}`(]/u.test(lines[at + 1] ?? "") &&
      !/[.:!?|]$/.test(lines[at]?.trim() ?? "")
    )
      text += ` ${lines[++at]?.trim()}`;
    const depth = mark ? indent.length + 1 : 0;
    if (isHeading || depth <= leadInDepth) leadIn = "";
    const under = isHeading ? "" : `${heading} ${leadIn}`;
    for (const sentence of text.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.)\s+/)) yield { text: sentence, under };
    // The title of the whole plan says nothing of each step.
    if (isHeading) heading = mark?.startsWith("# ") || /^plan\b/i.test(text) ? "" : text.slice(0, REACH);
    else if (/:\**$/.test(text)) [leadIn, leadInDepth] = [text.slice(-REACH), depth];
  }
}

/** `isPlain` says that the words are plainly used as a name. Where they are plainly not, nothing is given. */
function* namesIn(text: string, lookUp: (words: string) => Name | undefined) {
  const words = [...text.matchAll(WORD)];
  for (const [at, { index: start, 0: first }] of words.entries()) {
    const isCalledAName = (): boolean =>
      text[start - 1] === "`" || KIND_OF_THING.test(text.slice(start + first.length, start + first.length + REACH));
    if (FUNCTION_WORDS.has(first.toLowerCase()) && !isCalledAName()) continue;
    const ends = words.slice(at, at + MAX_NAME_WORDS).map(({ index, 0: word }) => index + word.length);
    // "Kafka-based" and "Kafka/NATS" name Kafka. A path such as `src/kafka/old.ts` names a file.
    const head = /^[\p{L}\p{N}]+(?=-(?:based|backed|powered)$|\/[\p{L}\p{N}]+$)/u.exec(first)?.[0];
    for (const end of [...ends.reverse(), ...(head ? [start + head.length] : [])]) {
      const written = text.slice(start, end);
      const name = /^[^,;:()]*$/.test(written) ? lookUp(written) : undefined;
      if (!name) continue;
      const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
      const next = /^\s+(\p{L}+)/u.exec(after)?.[1];
      const isMarked =
        /[`"']$/.test(before) ||
        KIND_OF_THING.test(after) ||
        /^@\d|^[=~>]=/.test(after) ||
        (/^\p{Lu}/u.test(written) && /[a-z]/i.test(before));
      const standsAlone = next === undefined || FUNCTION_WORDS.has(next.toLowerCase());
      const isListed = /(?:^|,|\band)\s*$/.test(before) && standsAlone;
      const looksCoined = !ORDINARY_ENDING.test(written) && (isListed || MADE_WITH_THING.test(after));
      const isPlain = name.isUnmistakable || isMarked || looksCoined || (BEFORE_NAME.test(before) && standsAlone);
      if (isPlain || /^\p{Lu}/u.test(written)) yield { start, end, key: name.key, isPlain };
      break;
    }
  }
}

function stanceOf(before: string, after: string, under: string): Stance {
  const lead = clausesOf(before).at(-1) ?? "";
  const rest = clausesOf(after)[0] ?? "";
  if (DENIES.test(lead) || IS_GIVEN_UP.test(after)) return "gives up";
  const [verb, towards] = EXCHANGES.find(([one]) => one.test(lead)) ?? [];
  const exchange = verb && lead.slice(lead.search(verb));
  const isNewThing = MAKES_WAY_FOR.test(lead) || Boolean(exchange && towards?.test(exchange));
  if (!isNewThing && (REMOVES.test(lead) || (exchange && !IS_OBJECT.test(exchange)))) return "gives up";
  if (ONLY_LOOKS.test(lead) && !isNewThing) return "mentions";
  const label = /^[\w ]{1,30}:\s*$/.test(before) ? before : "";
  if (/^\W*(?:vs|versus|compared)\b/i.test(rest) || ASIDE_HEADING.test(`${under} ${label}`)) return "mentions";

  const isListed = label ? !/[a-z]/i.test(rest) : !/[a-z]/i.test(before) && TAKING_HEADING.test(under);
  const isTaken =
    isNewThing ||
    isListed ||
    [IS_OBJECT, IS_BUILT, IS_INSTRUMENT].some((pattern) => pattern.test(lead)) ||
    (!/[a-z]{4}/i.test(lead) && IS_SUBJECT.test(rest));
  const isOpen =
    HEDGES_BEFORE.test(before) || HEDGES_AFTER.test(after) || OPEN_HEADING.test(under) || before.startsWith("|");
  return isTaken && !isOpen ? "uses" : "might use";
}

/** A "not" or a "remove" holds to the end of its clause. A comma or an "and" begins one only before a verb. */
function clausesOf(text: string): string[] {
  const clauses: string[] = [];
  let start = 0;
  for (const { index, 0: boundary, 1: isWeak } of text.matchAll(BOUNDARY)) {
    const [clause, end] = [text.slice(start, index), index + boundary.length];
    if (isWeak && (!STARTS_CLAUSE.test(text.slice(end)) || ENDS_IN_VERB.test(clause))) continue;
    clauses.push(clause);
    start = end;
  }
  return [...clauses, text.slice(start)];
}
