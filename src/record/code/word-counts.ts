import { wordsOf } from "../../core/search/words.ts";

/** A power of two. A token whose slot is taken replaces the one there, so memory stays bounded. */
const SLOTS = 1 << 16;
/** Past this many different numbers a file is a table, which nobody searches by its values. */
const MAX_NUMBERS = 200;

const IS_SEPARATOR = Uint8Array.from({ length: 128 }, (_, code) => Number(/\W/.test(String.fromCharCode(code))));
/** Letters and digits taking turns, as in a hash or a key and in no name. */
const RANDOM = /\d[A-Za-z]+\d+[A-Za-z]+\d[A-Za-z\d]{6}/;

interface Token {
  text: string;
  isNumber: boolean;
  words?: string[];
  /** How often it occurs in the text being counted. */
  count: number;
}

const tokens = new Array<Token | undefined>(SLOTS).fill(undefined);

/**
 * How often each word occurs in source text. Unlike in prose, `a.b` is two words, and hashes and keys are left out.
 * A string is made only for a token that has not been met lately, which is several times faster than matching each.
 */
export function wordCountsOf(text: string): Map<string, number> {
  const met: Token[] = [];
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let hash = 0;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 128 && IS_SEPARATOR[code]) break;
      hash = Math.imul(hash ^ code, 0x01000193);
    }
    if (at === start) continue;
    const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
    let token = tokens[slot];
    if (token?.text.length !== at - start || !text.startsWith(token.text, start)) {
      token = {
        text: detached(text.slice(start, at)),
        isNumber: text.charAt(start) <= "9",
        words: undefined,
        count: 0,
      };
      tokens[slot] = token;
    }
    if (token.count++ === 0) met.push(token);
  }

  const counts = new Map<string, number>();
  let numbers = 0;
  for (const token of met) {
    if (!token.isNumber || numbers++ < MAX_NUMBERS) {
      token.words ??= RANDOM.test(token.text.slice(0, 200)) ? [] : wordsOf(token.text);
      for (const word of token.words) counts.set(word, (counts.get(word) ?? 0) + token.count);
    }
    token.count = 0;
  }
  return counts;
}

/** A slice keeps its whole file in memory for as long as any cache holds it. This copy does not. */
export function detached(slice: string): string {
  return ` ${slice}`.slice(1);
}
