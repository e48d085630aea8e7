import { chosenAmong, closest, isMarkedRejected, isTakenUp, termsOf } from "./choice.ts";
import type { AdrDocument } from "./document.ts";
import { ledeOf, outcomeOf } from "./lede.ts";
import { comparedOptionsOf, type Option, type OptionList, optionListsOf } from "./options.ts";
import { contentOf, flatten, type Part } from "./outline.ts";
import { isProse, runTogether, sentencesOf, shorten } from "./prose.ts";
import { NO_LETTER, pattern, word } from "./vocabulary.ts";

const LONGEST_REASON = 600;
const VERDICT =
  /^\W*(?:why (?:not|(?:it was |we )?(?:rejected|discarded))|(?:decision\W+)?(?:rejected|discarded|dismissed|ruled out|not chosen)|reasons?\b|rejection|verdict)/i;
const DRAWBACKS = pattern`^${NO_LETTER}*(?:${word("cons")}|problems?|limitations?|against)${NO_LETTER}*$`;
const DRAWBACK = pattern`^(?:${word("cons")}[,:] (?:because )?|[-−] |(?:❌|👎|➖|✗)\uFE0F? ?)`;
const MERIT = pattern`^(?:(?:${word("pros")}|neutral)[,:] |[+±] |✅|👍|➕|✓)|^${NO_LETTER}*${word("pros")}${NO_LETTER}*$`;

/** The options that lost, each with the best reason in the text. `undecided` means that no winner could be told. */
export function rejectedOf(document: AdrDocument, title: string) {
  const outcome = outcomeOf(document);
  const compared = comparedOptionsOf(document);
  const lists = optionListsOf(document).map((list) => ({ ...list, chosen: chosenAmong(list, outcome, title) }));
  const undecided = lists.filter(({ kind, chosen }) => kind === "options" && chosen.length === 0);
  const winners = new Set(lists.flatMap(({ chosen }) => chosen.map(({ name }) => name)));

  const prose = lists.length > 0 ? outcome.filter(isProse) : [];
  const sentences = prose.flatMap(({ text }) => sentencesOf(text)).map((text) => ({ text, terms: termsOf(text) }));
  const grounds = /\b(?:because|since) (?!(?:it )?comes out best)(.+)/.exec(ledeOf(document))?.[1];
  const fallback = grounds ? `Another option won, because ${sentencesOf(grounds)[0]}` : "Considered and not chosen.";
  const reasons = new Map<string, string>();
  for (const list of lists) {
    const { options } = list;
    const losers = options.filter((option) =>
      undecided.includes(list)
        ? isMarkedRejected(option)
        : list.kind === "rejected" || !isTakenUp(option, list.chosen, outcome),
    );
    const weighed = new Map(compared.map((section) => [section, subjectOf(section, options)]));
    for (const option of losers.filter(({ name }) => !winners.has(name) && !reasons.has(name))) {
      const reason =
        reasonIn(
          [option, ...compared.filter((section) => weighed.get(section) === option)],
          mentionsOf(option, list, sentences),
        ) || fallback;
      reasons.set(option.name, shorten(reason, LONGEST_REASON));
    }
  }
  return {
    rejected: [...reasons].map(([name, reason]) => ({ name, reason })),
    undecided: undecided.length > 0 && reasons.size === 0,
  };
}

/** A stated verdict says it best, then the drawbacks, then what the outcome says, then any other word on the option. */
function reasonIn(entries: Option[], mentions: string[]): string {
  const parts = flatten(entries.flatMap(({ part }) => part.parts));
  const remarks = entries.map(({ remark }) => remark);
  const textsUnder = (part: Part) => flatten(contentOf(part)).map(({ text }) => text);

  const verdicts = parts.filter(({ label, text }) => VERDICT.test(label || text)).flatMap(textsUnder);
  const drawbacks = parts.flatMap((part) => {
    if (DRAWBACKS.test(part.label)) return textsUnder(part);
    return DRAWBACK.test(part.text) ? [part.text] : [];
  });
  const merits = new Set(flatten(parts.filter(({ label, text }) => MERIT.test(label) || MERIT.test(text))));
  const rest = parts.filter((part) => isProse(part) && !merits.has(part) && !isOnlyALink(part));
  const tradeOffs = rest.filter(({ label }) => /trade-?offs?/i.test(label)).flatMap(textsUnder);
  const candidates = [
    [...remarks.filter((remark) => VERDICT.test(remark)), ...verdicts],
    drawbacks.map((text) => text.replace(DRAWBACK, "")),
    tradeOffs,
    mentions,
    [...remarks, ...rest.map(({ text }) => text)],
  ];
  const texts =
    candidates
      .map((all) => all.filter((text) => !/^\W*(?:rejected)?\W*$/i.test(text) || /\P{ASCII}/u.test(text)))
      .find((all) => all.length > 0) ?? [];
  return runTogether([...new Set(texts)].map((text) => text.charAt(0).toUpperCase() + text.slice(1)));
}

/** The option that a separate section weighs, by its name or, where it is called "Option 2", by its position. */
function subjectOf(section: Option, options: Option[]): Option | undefined {
  if (options.some(({ part }) => part === section.part)) return undefined;
  if (/^\W*option\b/i.test(section.part.text)) return options.find(({ position }) => position === section.position);
  return closest(section.name, options, 0.5);
}

/** The outcome's sentences that speak of an option by a name that only it has. */
function mentionsOf(
  option: Option,
  { kind, options }: OptionList,
  sentences: { text: string; terms: Set<string> }[],
): string[] {
  const shared = new Set(options.flatMap((other) => (other === option ? [] : [...termsOf(other.name)])));
  const isCounted = kind === "options" || option.isNumbered;
  const own = [...termsOf(option.name)].filter((term) => !shared.has(term));
  return sentences.flatMap(({ text, terms }) => {
    const byPosition = isCounted && text.toLowerCase().includes(`option ${option.position} `);
    return byPosition || (own.length > 0 && own.every((term) => terms.has(term))) ? text : [];
  });
}

function isOnlyALink({ value, links }: Part): boolean {
  return links.some(({ text }) => text === value);
}
