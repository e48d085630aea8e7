import { stem } from "porter2";
import type { Option, OptionList } from "./options.ts";
import { flatten, type Part } from "./outline.ts";
import { isProse, sentencesOf } from "./prose.ts";

const FILLER = new Set(
  "a an the to of in on for and or with as by is be it we will use using chosen option options".split(" "),
);
const CHOSEN_MARK =
  /(?:[([]|[-–—:] )(?:chosen|selected|recommended|preferred|accepted|proposed)\b(?: \w+)?(?:[)\]]|$)|[✅✔✓]/iu;
const CHOSEN_VERDICT =
  /^\W*(?:(?:decision|verdict|status|outcome|result)\W+(?:chosen|selected|accepted|adopted)\b|(?:chosen|selected|accepted)(?: because\b|[.:]|$))/i;
const REJECTED_MARK =
  /(?:^|[.:([–—-] ?)(?:why (?:rejected|not)\b|(?:rejected|discarded|dismissed|ruled out|not chosen)(?:$|[.:,)\]]| (?:because|as|for|due|since|[–—-])))/i;
const BY_POSITION =
  /\b(?:[Oo]ptions?|[Aa]lternatives?|[Aa]pproach|[Ss]olution)\W{1,3}((?:(?:\d\d?|[A-Z]|[IVX]{2,4})\b(?![.-]?\w)(?:, and |, | and | ?[&+] ?)?)+)|^\((\d\d?)\)/g;
const AS_WELL_AS = /["”] (?:and|plus|with) ["“]| [&+] /;
const ASIDE = / \(|, (?:i\.e|e\.g|which)| [-–—]+ /;
const GROUNDS = /\b(?:because|since|instead of|rather than|over|in favou?r of|as it|due to)\b/i;

/**
 * The options that a text settles on: those that it marks, else those that its outcome names by position or in nearly
 * the same words. Empty when it cannot be told, since calling the chosen option rejected would mislead an agent.
 */
export function chosenAmong({ kind, options: all }: OptionList, outcome: Part[], title: string): Option[] {
  if (kind === "rejected") return [];
  const options = all.filter((option) => !isMarkedRejected(option));
  const marked = options.filter(
    ({ part }) => CHOSEN_MARK.test(part.text) || flatten(part.parts).some(({ text }) => CHOSEN_VERDICT.test(text)),
  );
  if (marked.length > 0) return marked;

  const statements = statementsOf(outcome);
  const positions = statements
    .flatMap((text) => [...text.matchAll(BY_POSITION)])
    .flatMap((match) => (match[1] ?? match[2] ?? "").toLowerCase().split(/\W+/));
  const placed = options.filter(
    ({ position, part }) =>
      positions.includes(position) && (kind === "options" || /^\W*(?:option|alternative)/i.test(part.text)),
  );
  if (placed.length > 0) return placed;

  // An outcome shares words with its alternatives as a matter of course, so among them only a repetition counts.
  if (kind === "alternatives") {
    return [title, ...statements].flatMap((text) => {
      const option = closest(text, options, 0.7);
      return option && (repeats(text, option.name) || /^chosen/i.test(text)) ? [option] : [];
    });
  }
  const worded = statements.flatMap((text) => namedIn(text, options));
  return worded.length > 0
    ? worded
    : [closest(title, options, 0.6) ?? closest(outcome.map(({ text }) => text).join(" "), options, 0.6) ?? []].flat();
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
      return { index, score };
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
  return text.toLowerCase().match(/[\p{L}\p{N}]+[+#]*/gu) ?? [];
}

/** The clauses that state the choice, without the grounds for it, which tend to name the losers. */
function statementsOf(outcome: Part[]): string[] {
  const prose = outcome.filter((part) => isProse(part) || part.topic === "decision");
  const start = Math.max(
    0,
    prose.findIndex(({ text }) =>
      /^\W*(?:chosen|selected)\b|\bwe (?:have )?(?:chose|choose|decided?|selected|will use)/i.test(text),
    ),
  );
  const [first, ...rest] = prose.slice(start);
  if (!first) return [];
  const firstOther = rest.findIndex(({ kind }) => kind !== "item");
  const bullets = firstOther < 0 ? rest : rest.slice(0, Math.max(firstOther, 1));
  const leadsIn = first.text.endsWith(":") && !GROUNDS.test(first.text);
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
  const [said, own] = [termsOf(text), [...termsOf(name)]];
  return (
    own.length > 0 &&
    own.every((term) => said.has(term)) &&
    !/\b(?:not|no|never|from|without|replac\w+|remov\w+|drop|stop)\b/i.test(text.replace(name, ""))
  );
}
