import { findSecrets } from "../../core/store/secrets.ts";
import { quoteBlock } from "../../core/tools/quote.ts";
import { clip, oneLine } from "../../lib/text.ts";
import { type Chunk, qualifiedName } from "./chunks.ts";
import type { Source } from "./code-index.ts";

const MAX_LINE_LENGTH = 500;
/** A private key may begin this many lines above those that are shown. */
const KEY_LINES = 120;

export type Excerpt = ReturnType<typeof excerptOf>;

/** A chunk as it may be shown: its secrets masked, its lines still numbered as in the file. */
export function excerptOf({ path, text }: Source, { symbol, start, end }: Chunk) {
  const lines = text.split("\n", end);
  const above = lines.slice(Math.max(0, start - 1 - KEY_LINES), start - 1);
  const keyStart = above.findLastIndex((line) => line.includes("PRIVATE KEY"));
  const preface = keyStart < 0 ? [] : above.slice(keyStart);
  const original = [...preface, ...lines.slice(start - 1)].join("\n");
  const masked = findSecrets(original).reduceRight((all, secret) => {
    const blanked = original.slice(secret.start, secret.end).replace(/.+/g, "[REDACTED]");
    return all.slice(0, secret.start) + blanked + all.slice(secret.end);
  }, original);
  const shown = masked.split("\n").slice(preface.length);
  return {
    file_path: path,
    symbol: symbol?.name ?? null,
    qualified_name: symbol && qualifiedName(symbol),
    kind: symbol?.kind ?? "lines",
    start_line: start,
    end_line: end,
    content: shown.map((line) => clip(line, MAX_LINE_LENGTH)).join("\n"),
    ...(masked !== original && { masked: true }),
  };
}

export function excerptText(excerpt: Excerpt, maxLength: number, note = ""): string {
  const { file_path: path, qualified_name: name, kind, start_line: start, end_line: end, content, masked } = excerpt;
  const rest = (shown: number): string =>
    `the file from line ${start + content.slice(0, shown).split("\n").length - 1}`;
  const about = `${name ? ` ${kind} ${oneLine(name)}` : ""}${masked ? " (a secret is masked)" : ""}`;
  return `- ${oneLine(path)}:${start}-${end}${about}${note}\n${quoteBlock(content, { maxLength, rest })}`;
}
