/** Lines count from 1, and `end` is the last one. */
export interface Lines {
  start: number;
  end: number;
}

export interface CodeSymbol extends Lines {
  name: string;
  /** The class, type or function that it is part of. */
  owner?: string;
  kind: string;
}

/** A piece of a file that is ranked and shown on its own. */
export interface Chunk extends Lines {
  /** The innermost symbol that holds all of it. */
  symbol: CodeSymbol | undefined;
}

/** A longer symbol is split at the symbols inside it, and then by lines. */
const MAX_SYMBOL_LINES = 80;
const WINDOW_LINES = 40;
const ALWAYS_SPLIT = ["class", "impl", "module"];

export function qualifiedName({ owner, name }: CodeSymbol): string {
  return owner ? `${owner}.${name}` : name;
}

/** Divides a file so that each line with a word on it lies in exactly one chunk. */
export function chunksOf(lines: string[], symbols: CodeSymbol[]): Chunk[] {
  const owners = new Array<CodeSymbol | undefined>(lines.length + 1).fill(undefined);
  for (const symbol of symbols) {
    const holder = owners[symbol.start];
    if (!holder || holder.end < symbol.end || isSplit(holder)) owners.fill(symbol, symbol.start, symbol.end + 1);
  }
  const chunks: Chunk[] = [];
  for (let start = 1, end = 1; start <= lines.length; start = ++end) {
    const symbol = owners[start];
    if (!lines[start - 1]?.trim()) continue;
    const last = Math.min(lines.length, start + (symbol && !isSplit(symbol) ? MAX_SYMBOL_LINES : WINDOW_LINES) - 1);
    while (end < last && owners[end + 1] === symbol) end++;
    const own = lines.slice(start - 1, end);
    if (!own.some((line) => /[^\s{}()[\];,]/.test(line) && line.trim() !== "end")) continue;
    chunks.push({ symbol, start, end: start + own.findLastIndex((line) => line.trim() !== "") });
  }
  return chunks;
}

function isSplit({ kind, start, end }: CodeSymbol): boolean {
  return end > start && (ALWAYS_SPLIT.includes(kind) || end - start >= MAX_SYMBOL_LINES);
}
