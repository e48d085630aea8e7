import { EVERYDAY_STEMS } from "../../core/search/common-words.ts";
import { analyse, wordsOf } from "../../core/search/words.ts";

const MAX_KEYWORDS = 5;

/** The words that a text dwells on, for tags. Among equals, the earlier wins. */
export function keywordsOf(text: string): string[] {
  const words = new Map<string, { written: string; count: number }>();
  for (const written of wordsOf(text)) {
    const { whole, parts, grammar, unspaced } = analyse(written);
    const term = whole ?? parts[0] ?? "";
    if (grammar || unspaced || EVERYDAY_STEMS.has(term) || !/^\D.{2,29}$/.test(written)) continue;
    const word = words.get(term) ?? { written: written.toLowerCase(), count: 0 };
    word.count++;
    words.set(term, word);
  }
  return [...words.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_KEYWORDS)
    .map(({ written }) => written);
}
