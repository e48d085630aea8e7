import { EVERYDAY_STEMS } from "../../core/search/common-words.ts";
import { bestOf } from "../../core/search/excerpt.ts";
import { analyse, wordsOf } from "../../core/search/words.ts";
import { oneLine } from "../../lib/text.ts";
import type { Alternative } from "../decisions/decision.ts";

const LABEL = /^(?:option|alternative) \w{1,2} ?[:.)–—-] ?|^\w[.)] /i;
const SENTENCE_END = /(?<=[.!?;])\s+/;
const BEFORE_REMARK = /: | [–—-] | \(/;
/** What follows these words in a decision is not what it chose. */
const CONTRAST =
  /\b(?:instead of|rather than|in place of|over|not|no|never|don't|without|avoid|drop|reject|because|since|vs|versus)\b(?:(?!, (?:use|we|go|choose|adopt|but)\b)[^.;])*/gi;
const CONTRAST_WORD = new RegExp(CONTRAST, "i");
const LEFT_BEHIND = /\b(?:from .{1,80}? to|replace .{1,80}? (?:with|by))\b/gi;

/** The options that a decision did not choose, each with the reason that was given for that. */
export function unchosenOptions(
  written: string[],
  { decision, title, rationale }: Record<"decision" | "title" | "rationale", string>,
): Alternative[] {
  const options = written.map((text) => {
    const line = oneLine(text);
    const option = line.replace(LABEL, "") || line;
    const cut = BEFORE_REMARK.exec(option);
    const remark = cut ? option.slice(cut.index + cut[0].length) : "";
    return {
      label: LABEL.exec(line)?.[0].replace(/\W+$/, ""),
      name: option.slice(0, cut?.index || undefined),
      remark: cut?.[0] === " (" ? remark.replace(/\)$/, "") : remark,
    };
  });
  const chosenBy = (text: string): typeof options => {
    // An option's own name may hold a word of contrast, as "JSON over HTTP" does.
    const opening = options.filter(
      ({ name }) => CONTRAST_WORD.test(name) && text.toLowerCase().startsWith(name.toLowerCase()),
    );
    if (opening.length > 0) return opening;
    const choice = text.replace(LEFT_BEHIND, " ").replace(CONTRAST, " ");
    const named = options.filter(
      ({ name, label = "" }) => says(choice, name) || (label.length > 2 && says(choice, label)),
    );
    // "Redis Streams" names "Redis" too, without choosing it.
    const outright = named.filter(({ name }) => !named.some((other) => other.name !== name && says(other.name, name)));
    if (outright.length > 0) return outright;
    const best =
      options[
        bestOf(
          options.map(({ name }) => name),
          tellingWords(choice),
        )
      ];
    return best ? [best] : [];
  };
  const chosen =
    [decision.trim().split(SENTENCE_END)[0] ?? "", title, decision].map(chosenBy).find((some) => some.length > 0) ?? [];
  const sentences = rationale.split(SENTENCE_END);
  return options
    .filter((option) => !chosen.includes(option))
    .map(({ name, remark }) => {
      const said = sentences.filter((sentence) => says(sentence, name)).join(" ");
      return {
        name: oneLine(name, 300),
        reason: [remark, said].filter(Boolean).join(" — ") || "Considered and not chosen.",
      };
    });
}

function says(text: string, phrase: string): boolean {
  const spaced = (words: string): string => ` ${wordsOf(words).join(" ").toLowerCase()} `;
  return spaced(text).includes(spaced(phrase));
}

function tellingWords(text: string): string[] {
  return wordsOf(text).filter((word) => {
    const { grammar, parts } = analyse(word);
    return !grammar && !parts.every((part) => EVERYDAY_STEMS.has(part));
  });
}
