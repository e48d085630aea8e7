import { stem } from "porter2";
import { FUNCTION_WORDS } from "./common-words.ts";

/** What one written word stands for in the index. */
export interface Word {
  /** An identifier or path run together, so that `next_page` meets `nextPage`. Unset for a plain word. */
  whole?: string;
  /** The stem of a plain word, the stems of an identifier's pieces, or the character pairs of unspaced text. */
  parts: string[];
  /** A word such as "the", which counts only when the query has no other. */
  grammar?: true;
  /** Text in a script without spaces. */
  unspaced?: true;
}

/** Longer runs are hashes or encoded data; their start identifies them. */
const MAX_WORD_LENGTH = 120;
const MAX_REMEMBERED_WORDS = 50_000;

/** Thai, Lao, Myanmar, Khmer, kana, Han and Hangul: scripts in which spaces do not mark off every word. */
const UNSPACED =
  "\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3005\\u3041-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af" +
  "\\uf900-\\ufaff\\u{20000}-\\u{3ffff}";
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const HIRAGANA = /^[\u3041-\u309f]+$/;

const wordPattern = (letter: string) => `${letter}+(?:[\\-_.\\/'’]${letter}+){0,15}(?:(?:\\+\\+|#)(?!${letter}))?`;
const ASCII_WORD = new RegExp(wordPattern("[A-Za-z0-9]"), "g");
const BEYOND_ASCII_LETTERS = /[\u00c0-\u1fff\u2c00-\ud7ff\uf900-\ufdff\ufe70-\ufefc\uff00-\uffef\ud840-\ud8bf]/;
const PLAIN = /^[A-Z]?[a-z0-9]*$/;
const BETWEEN_PIECES = /[-_./]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})/;
/** Letters that Unicode does not decompose into a base and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

let anyWord: RegExp | undefined;
const remembered = new Map<string, Word>();

/** The words of a text. An identifier or a path is one word; all other punctuation only separates. */
export function wordsOf(text: string): string[] {
  if (!BEYOND_ASCII_LETTERS.test(text)) return text.match(ASCII_WORD) ?? [];
  // Compiling Unicode classes takes a millisecond or two, which plain text does not have to pay.
  anyWord ??= new RegExp(`[${UNSPACED}]+|${wordPattern(`[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]`)}`, "gv");
  return text.normalize("NFKC").match(anyWord) ?? [];
}

export function analyse(written: string): Word {
  if (written.charCodeAt(0) > 0x7f && STARTS_UNSPACED.test(written)) return { parts: pairsOf(written), unspaced: true };
  const start = written.slice(0, MAX_WORD_LENGTH);
  let word = remembered.get(start);
  if (!word) {
    if (remembered.size >= MAX_REMEMBERED_WORDS) remembered.clear();
    word = fromPieces(PLAIN.test(start) ? [start.toLowerCase()] : piecesOf(start));
    remembered.set(start, word);
  }
  return word;
}

/** Every term under which a word of a document can be found. */
export function termsOf(written: string): string[] {
  const { whole, parts, unspaced } = analyse(written);
  // One character can be a word, so it must be found inside a longer run.
  if (unspaced) return parts[0] === written && [...written].length === 1 ? parts : [...parts, ...written];
  return whole ? [whole, ...parts] : parts;
}

/** A word as the index spells it before stemming: run together, in lower case and without accents. */
export function lettersOf(written: string): string {
  return piecesOf(written.slice(0, MAX_WORD_LENGTH)).join("");
}

function fromPieces(pieces: string[]): Word {
  const joined = pieces.join("");
  if (FUNCTION_WORDS.has(joined)) return { parts: [`~${joined}`], grammar: true };
  if (pieces.length === 1) return { parts: [stem(joined)] };
  return { whole: stem(joined), parts: pieces.filter((piece) => !FUNCTION_WORDS.has(piece)).map(stem) };
}

function piecesOf(written: string): string[] {
  return written
    .normalize("NFD")
    .replace(/[\u0300-\u036f]|['’](?:s|ll|re|ve|d|m)$/gi, "")
    .replace(/^(?:[cdjlmnst]|qu)['’](?=[aeiouh]..)|['’]/gi, "")
    .split(BETWEEN_PIECES)
    .map((piece) => piece.toLowerCase().replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter));
}

/** Overlapping pairs find any word without a dictionary. Hiragana beside other characters is grammar. */
function pairsOf(run: string): string[] {
  const characters = [...run];
  if (characters.length === 1) return characters;
  const pairs = characters.slice(1).map((second, index) => characters[index] + second);
  return HIRAGANA.test(run) ? pairs : pairs.filter((pair) => !HIRAGANA.test(pair));
}
