import { ASPECT, flatten, type Part } from "./outline.ts";
import { sentencesOf } from "./prose.ts";

const TOPIC =
  /^(?:others?$|what|where|when|how|should|which|why (?!not))|\b(?:vs\.?|versus|rationale|alternatives|misc\w*|considerations?|comparisons?|questions?|prior art|background|overview|criteria|motivation|interactions?|implications?|(?:future|related) (?:work|extensions?|possibilities)|drawbacks|big picture|details?|research)\b|, not |^(?:\S+ )?(?:impacts?|costs?|needs|risks?|complexity|naming|defaults|scope|syntax|api)\b(?:$| of| on| and)|\b(?:costs|needs|complexity)$/i;
/** What is named for a side of the design, or for a whole group of options: "Upgrade strategy", "Other exporters". */
const SUBJECT =
  /^(?:appendix|others$|out of scope|variations? on|(?:possible )?(?:further|future) work|(?:prior|previous|related) (?:art|work|attempts)|(?:the )?(?:(?:dis)?advantages|benefits|choice|future|location|names?|validation) of)\b|^(?:(?:alternat(?:iv)?e|other) (?:[\w-]+ ){0,2}[\w-]+[^\Wsu]s(?: for .+)?|(?:[\w/]+ ){0,3}(?:location|shape|scopes?|algorithm|semantics|terminology|(?:grade|skew|rollout|migration) strategy)|schema|precedence|naming rules)$/i;
const PROPOSES =
  /^(?:use|add|allow|change|keep|make|extend|(?:re)?move|\w+ing (?:an?|the)|an?|no|different)\b| (?:using|with|via) /i;
const HAS_SEVERAL =
  /\b(?:two|three|four|several|a few|a number of) (?:\w+ )?(?:approaches|options|alternatives|ways|strategies)\b/i;
const DESCRIBES_THE_DECISION = /^(?:currently|as proposed|this (?:adr|rfc|kep|proposal))\b/i;
const SAYS_SO =
  /^\W*(?:alternative\b(?! drawbacks)|why not\b|do(?:ing)? nothing|no change|(?:\w+ (?:the )?)?status quo)|\((?:rejected|status quo)\)/i;
const SUPPOSES =
  /^(?:(?:we|one|you) (?:could|might|also considered|considered)|instead of|rather than|alternatively|(?:an?|one|another|the (?:main|obvious)) (?:\w+ )?(?:alternative|option|possibility)\b|it would be possible)/i;
const WEIGHS =
  /\b(?:could|would|instead|alternativ\w*|option|considered|rejected|discarded|however|but|drawbacks?|downsides?|disadvantages?|not|cannot|too)\b|n['’]t\b/i;

/** Whether an entry among the alternatives is about a subject, such as "Costs", or about the decision itself. */
export function isAboutATopic({ kind, text, label, parts }: Part): boolean {
  if (kind !== "heading") return DESCRIBES_THE_DECISION.test(text) || isSubject(label);
  const opening = parts[0]?.text.slice(0, 100) ?? "";
  return (
    TOPIC.test(text) ||
    isSubject(text) ||
    HAS_SEVERAL.test(opening) ||
    /^we(?: have|['’]ve)? (?:opted|chose|chosen|settled)\b/i.test(opening)
  );
}

function isSubject(name: string): boolean {
  return SUBJECT.test(name) && !PROPOSES.test(name);
}

/** Whether an entry says in so many words that it is another way to do it. */
export function isProposedAlternative(part: Part): boolean {
  if (SAYS_SO.test(part.text) && !isSubject(part.text)) return true;
  if (isAboutATopic(part)) return false;
  const opening = part.kind === "heading" ? part.parts[0]?.text : part.text;
  return (
    SUPPOSES.test(sentencesOf(opening ?? "")[0] ?? "") ||
    part.parts.some(({ label }) => /^(?:cons|why (?:not|rejected))$/i.test(label))
  );
}

/** Whether what stands under a heading weighs it, and does not only describe something. */
export function mayBeAlternative({ parts }: Part): boolean {
  // The words are English, so text in another language gets the benefit of the doubt.
  return flatten(parts).some(
    ({ text, label }) => ASPECT.test(label) || WEIGHS.test(text) || !/\b(?:the|is|it|of|to|and|want)\b/i.test(text),
  );
}
