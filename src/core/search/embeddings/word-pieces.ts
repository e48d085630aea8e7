const MAX_WORD_LENGTH = 100;
const ASCII_WORD = /[a-z0-9]+|[!-~]/g;

/** BERT's uncased tokenizer: each word becomes the longest pieces that the vocabulary has. */
export class WordPieces {
  readonly #ids = new Map<string, number>();

  /** `vocabulary` has one piece a line; a piece that continues a word starts with `##`. */
  constructor(vocabulary: string) {
    vocabulary.split(/\r?\n/).forEach((piece, id) => {
      this.#ids.set(piece, id);
    });
  }

  /** At most `limit` ids, counting the marks at both ends. */
  encode(text: string, limit: number): number[] {
    const ids = this.#piecesOf("[CLS]");
    for (const [word] of wordsIn(text.toLowerCase())) {
      if (ids.length >= limit) break;
      ids.push(...this.#piecesOf(word));
    }
    return [...ids.slice(0, limit - 1), ...this.#piecesOf("[SEP]")];
  }

  #piecesOf(word: string): number[] {
    const unknown = [this.#ids.get("[UNK]") ?? 0];
    if (word.length > MAX_WORD_LENGTH) return unknown;
    const ids: number[] = [];
    for (let start = 0, end = word.length; start < word.length; end--) {
      if (end === start) return unknown;
      const id = this.#ids.get((start > 0 ? "##" : "") + word.slice(start, end));
      if (id === undefined) continue;
      ids.push(id);
      start = end;
      end = word.length + 1;
    }
    return ids;
  }
}

/** Punctuation marks and Han characters are words of their own, and accents are dropped. */
function wordsIn(text: string): Iterable<RegExpExecArray> {
  if (/^[\s!-~]*$/.test(text)) return text.matchAll(ASCII_WORD);
  const alone = "\\p{P}\\p{Script=Han}!-/:-@\\[-`{-~";
  const bare = text.normalize("NFD").replace(/[\p{Mn}\p{Cf}]/gu, "");
  return bare.matchAll(new RegExp(`[${alone}]|[^\\s${alone}]+`, "gu"));
}
