import { stem } from "porter2";
import type { Option, OptionList } from "./options.ts";
import { flatten, type Part } from "./outline.ts";
import { isProse, sentencesOf } from "./prose.ts";
import { inAny, NO_LETTER, pattern, word } from "./vocabulary.ts";

const FILLER = new Set(
  "a an the do to of in on for and or with as by is be it we will use using chosen option options".split(" "),
);
const CHOSEN_MARK = pattern`(?:[([（【]|[-–—:：→] ?)(?:${word("chosen")}|(?:recommended|preferred|accepted|proposed|adopted|winner|this (?:adr|decision|proposal))\b)(?: \w+|案)?(?:[)\]）】]|\.?$)|\((?:now (?:the )?(?:primary|main|chosen|preferred)(?: \w+)?|(?:alpha|beta|final|our|current) (?:decision|choice))\)|[✅✔✓⭐]`;
const CHOSEN_VERDICT = pattern`^${NO_LETTER}*(?:currently (?:chosen|selected|proposed)\b|(?:decision|verdict|status|outcome|result)\W+(?:chosen|selected|accepted|adopted)\b|(?:${word("chosen")}|accepted)(?: ${word("because")}|[.:。]|$))`;
const TAKEN_UP =
  /(?:^|[.,(] ?)(?:this is (?:the (?:one|option|approach|design|solution) )?(?:that |what |which )?(?:we (?:chose|choose|propose|went with|do|use)|(?:is )?(?:proposed|chosen|described) (?:here|above|in this))|this is the (?:chosen|selected|proposed|preferred|recommended) |we (?:chose|choose|selected|went with|opted for|decided (?:on|for|to go with)) this\b(?! over)|as this (?:adr|rfc|kep) (?:says|proposes|describes))/i;
const REJECTED_MARK = pattern`(?:^|[.:：。([（–—-] ?)(?:why (?:rejected|not)\b|(?:${word("rejected")}|dismissed|ruled out|not chosen)(?:$|[.:,)\]）。]| (?:${word("because")}|as|for|[–—-])))`;
const BY_POSITION = new RegExp(
  `(?<![a-z])${inAny(({ words }) => words.option)}(?:s|en|es)?(?:(?<![a-z])|(?![a-z]))[^\\wà-ÿぁ-鿿]{0,3}((?:(?:\\d\\d?|[a-z]|[ivx]{2,4})\\b(?![.-]?\\w|['’])(?:, and |, | and | ?[&+] ?)?)+)|^\\((\\d\\d?)\\)`,
  "gi",
);
const AS_WELL_AS = /["”] (?:and|plus|with) ["“]| [&+] /;
const ASIDE = / ?[(（]|, (?:i\.e|e\.g|which)| [-–—]+ /;
const GROUNDS = pattern`${word("because")}`;
const CHOOSES = pattern`^${NO_LETTER}*(?:\S+ )?${word("chosen")}|\bwe (?:have )?(?:chose|choose|decided?|selected|will use)|entscheidung fiel`;
const AGAINST = pattern`${word("not", "rejected", "retired")}|n['’]t\b|\b(?:kein\w*|from|without|than|unlike|against|while|although|though|but|however|could|would|might|may|alternative|(?:replac|remov|drop|stop|avoid|deprecat|migrat|reject)\w*)\b|ない|ず`;

/**
 * The options that a text settles on: those that it marks, else those that its outcome names by position or in nearly
 * the same words. Empty when it cannot be told, since calling the chosen option rejected would mislead an agent.
 */
export function chosenAmong({ kind, options: all }: OptionList, outcome: Part[], title: string): Option[] {
  if (kind === "rejected") return [];
  const options = all.filter((option) => !isMarkedRejected(option));
  const marked = options.filter(isMarkedChosen);
  if (marked.length > 0) return marked;

  const statements = statementsOf(outcome);
  const positions = statements
    .flatMap((text) => [...text.matchAll(BY_POSITION)])
    // The "a" of "the approach a team takes" is no position.
    .flatMap((match) => (match[1] ?? match[2] ?? "").split(/\W+/).filter((one) => one === one.toUpperCase()))
    .map((position) => position.toLowerCase());
  const placed = options.filter(
    ({ position, isNumbered }) => positions.includes(position) && (kind === "options" || isNumbered),
  );
  if (placed.length > 0) return placed;

  // An outcome shares words with its alternatives as a matter of course, so among them only a repetition counts.
  if (kind === "alternatives") {
    // Those that are called "Option 1" and so on are the whole field, and so tend to include the winner.
    const isField =
      options.length > 1 && options.every(({ part, isNumbered }) => isNumbered && /^\W*opt/i.test(part.text));
    const named = isField ? statements.flatMap((text) => closest(text, options, 0.6) ?? []) : [];
    if (named.length > 0) return named;
    return [title, ...statements].flatMap((text) => {
      const option = closest(text, options, 0.7);
      return option && (repeats(text, option.name) || /^chosen/i.test(text)) ? [option] : [];
    });
  }
  // "Chosen options: **A** and **B**"
  const stressed = outcome
    .flatMap(({ strong }) => strong)
    .filter((text) => statements.some((one) => one.includes(text)));
  const worded = [
    ...statements.flatMap((text) => namedIn(text, options)),
    ...stressed.flatMap((text) => closest(text, options, 0.7) ?? []),
  ];
  if (worded.length > 0) return worded;
  // A title or a whole passage shares the subject's words with the options that lost, too.
  const texts = [title, outcome.map(({ text }) => text).join(" ")];
  const described = texts.flatMap((text) => {
    const option = closest(text, options, 0.6);
    const name = option?.name.split(ASIDE, 1)[0] ?? "";
    const isDistinct = options.every((other) => other === option || shareIn(other.name, name) < 1);
    return option && isDistinct && shareIn(text, name) > 0.7 ? [option] : [];
  });
  return described.slice(0, 1);
}

export function isMarkedChosen({ part }: Option): boolean {
  return (
    CHOSEN_MARK.test(part.text) ||
    TAKEN_UP.test(part.text) ||
    flatten(part.parts).some(({ text }) => CHOSEN_VERDICT.test(text) || TAKEN_UP.test(text))
  );
}

/** Whether the statement of the choice names an option and says nothing against it. It may then be part of the choice. */
export function isTakenUp(option: Option, winners: Option[], outcome: Part[]): boolean {
  const name = option.name.split(ASIDE, 1)[0] ?? "";
  // Naming "Redis Cluster" also names "Redis".
  if (isMarkedRejected(option) || winners.some((winner) => shareIn(winner.name, name) === 1)) return false;
  return statementsOf(outcome)
    .flatMap((text) => text.split(/[,;、，] ?/))
    .some((clause) => shareIn(clause, name) === 1 && !AGAINST.test(clause.replace(name, "")));
}

function shareIn(text: string, name: string): number {
  const [said, own] = [termsOf(text), [...termsOf(name)]];
  return own.filter((term) => said.has(term)).length / (own.length || 1);
}

export function isMarkedRejected({ part }: Option): boolean {
  return flatten([part]).some(({ text }) => REJECTED_MARK.test(text));
}

/** The one option whose words the text holds best, counting most those that tell the options apart. */
export function closest(text: string, options: Option[], least: number): Option | undefined {
  const quoted = /["“]([^"”]+)["”]/.exec(text)?.[1] ?? text;
  const exact = options.find(({ name }) => wordsOf(name).join() === wordsOf(quoted).join());
  const [short, whole] = [options.map(({ name }) => name.split(ASIDE, 1)[0] ?? ""), options.map(({ name }) => name)];
  return exact ?? options[bestMatch(text, short, least) ?? bestMatch(text, whole, least) ?? -1];
}

function bestMatch(text: string, names: string[], least: number): number | undefined {
  const said = termsOf(text);
  const terms = names.map(termsOf);
  const named = [...said].filter((term) => terms.some((all) => all.has(term)));
  const weigh = (some: string[]) =>
    some.reduce((sum, term) => sum + 1 / terms.filter((all) => all.has(term)).length, 0);
  const [best, second] = terms
    .map((all, index) => {
      const own = [...all];
      const shared = own.filter((term) => said.has(term));
      const score = (weigh(shared) / (weigh(own) || 1) + weigh(shared) / (weigh(named) || 1)) / 2;
      // A word or two that every option has point to none of them.
      const isTelling =
        shared.length * 2 >= own.length || shared.some((term) => terms.some((other) => !other.has(term)));
      return { index, score: isTelling || terms.length === 1 ? score : 0 };
    })
    .sort((a, b) => b.score - a.score);
  return best && best.score >= least && best.score > (second?.score ?? 0) * 1.05 ? best.index : undefined;
}

export function termsOf(text: string): Set<string> {
  return new Set(
    wordsOf(text)
      .filter((word) => !FILLER.has(word))
      .map((word) => stem(word)),
  );
}

function wordsOf(text: string): string[] {
  // Without spaces between words, each pair of neighbouring characters stands for one.
  const spaced = text.replace(
    /[ぁ-鿿]+/g,
    (run) => ` ${[...run].map((_, at) => run.slice(Math.min(at, run.length - 2)).slice(0, 2)).join(" ")} `,
  );
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+[+#]*/gu) ?? [];
}

/** The clauses that state the choice, without the grounds for it, which tend to name the losers. */
function statementsOf(outcome: Part[]): string[] {
  const prose = outcome.filter((part) => isProse(part) || part.topic === "decision");
  const start = Math.max(
    0,
    prose.findIndex(({ text }) => CHOOSES.test(text)),
  );
  const [first, ...rest] = prose.slice(start);
  if (!first) return [];
  const firstOther = rest.findIndex(({ kind }) => kind !== "item");
  const bullets = firstOther < 0 ? rest : rest.slice(0, Math.max(firstOther, 1));
  const leadsIn = /[:：]$/.test(first.text) && !GROUNDS.test(first.text);
  const parts = leadsIn || first.kind === "item" ? [first, ...bullets] : [first];
  return parts.map(({ text }) => {
    const unquoted = text.replace(/"[^"]+"|“[^”]+”/g, (quote) => "_".repeat(quote.length));
    return text.slice(0, Math.min(GROUNDS.exec(unquoted)?.index ?? text.length, sentencesOf(unquoted)[0]?.length ?? 0));
  });
}

function namedIn(statement: string, options: Option[]): Option[] {
  const whole = closest(statement, options, 0.4);
  // "A" and "B", or A & B, choose two, unless that is how one option is worded.
  const several = whole && AS_WELL_AS.test(whole.name) ? [] : statement.split(AS_WELL_AS);
  return [whole, ...several.map((piece) => closest(piece, options, 0.6))].filter((option) => option !== undefined);
}

function repeats(text: string, name: string): boolean {
  return (
    shareIn(text, name) === 1 &&
    !/\b(?:not|no|never|from|without|replac\w+|remov\w+|drop|stop)\b/i.test(text.replace(name, ""))
  );
}
