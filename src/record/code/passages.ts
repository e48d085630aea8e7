import { impactsOf } from "../../core/search/impacts.ts";
import type { Postings } from "../../core/search/postings.ts";
import { rank } from "../../core/search/ranking.ts";
import { termsOf } from "../../core/search/words.ts";
import { aliasesOf } from "../../core/tools/search.ts";
import { type Chunk, chunksOf } from "./chunks.ts";
import type { Source } from "./code-index.ts";
import type { Lookup } from "./lookup.ts";
import { titleOf } from "./source-file.ts";
import { wordCountsOf } from "./word-counts.ts";

/** What scores less than this part of the best result is noise, and is not worth parsing. */
const MIN_SHARE_OF_BEST = 0.4;
/** Only so many chunks of a file, those that seem to hold the most of the query, are given to the ranker. */
const CANDIDATES_PER_FILE = 12;

export interface Passage {
  source: Source;
  chunk: Chunk;
  score: number;
}

/** Ranks files by the index, then the chunks of the best `fileLimit` files against each other, best first. */
export async function findPassages({ context, index }: Lookup, asked: string, fileLimit: number): Promise<Passage[]> {
  const query = asked.replaceAll(".", " ");
  const aliases = await aliasesOf(context);
  const files = nearBest(
    index.rank(query, { limit: fileLimit, aliases }).map((file) => ({ ...file, score: file.match.score })),
  );
  const candidates = [];
  for (const { path, match, score } of files) {
    const source = await index.source(path);
    if (source)
      candidates.push(...candidatesOf(source, match.words).map((one) => ({ ...one, source, fileScore: score })));
  }
  const impacts = candidates.map(({ source, chunk, body }) => {
    const declared = source.symbols.filter(({ start }) => start >= chunk.start && start <= chunk.end);
    return impactsOf({
      title: titleOf(source.path),
      keys: declared.flatMap((one) => [one.name, `${one.owner ?? ""} ${one.name}`]),
      body: wordCountsOf(body),
    });
  });
  const corpus = {
    size: impacts.length,
    idLimit: impacts.length,
    postings: (term: string) => postingsOf(impacts, term),
  };
  const scores = new Map(rank(corpus, query, { limit: impacts.length, aliases }).map(({ id, score }) => [id, score]));
  // A file's score knows how rare each word is in the whole checkout, which the chunks' scores cannot.
  return candidates
    .map(({ source, chunk, fileScore }, id) => ({
      source,
      chunk,
      score: Math.cbrt(fileScore * (scores.get(id) ?? 0) ** 2),
    }))
    .sort((a, b) => b.score - a.score);
}

export function nearBest<Scored extends { score: number }>(ranked: Scored[]): Scored[] {
  return ranked.filter(({ score }) => score >= (ranked[0]?.score ?? 0) * MIN_SHARE_OF_BEST);
}

function candidatesOf({ text, symbols }: Source, words: string[]): { chunk: Chunk; body: string }[] {
  const lines = text.split("\n");
  // A stem may end in a letter that the word does not have, as "retri" does.
  const stems = [...new Set(words.flatMap(termsOf))].map((term) => (term.length > 4 ? term.slice(0, -1) : term));
  const weighed = chunksOf(lines, symbols).map((chunk) => {
    const body = lines.slice(chunk.start - 1, chunk.end).join("\n");
    const [inBody, inName] = [body.toLowerCase(), chunk.symbol?.name.toLowerCase().replaceAll("_", "") ?? ""];
    const held = stems.reduce((sum, stem) => sum + Number(inBody.includes(stem)) + Number(inName.includes(stem)), 0);
    return { chunk, body, held };
  });
  const holding = weighed.filter(({ held }) => held > 0).sort((a, b) => b.held - a.held);
  // A file that matched by its path or by an alias has no such chunk.
  return (holding.length > 0 ? holding : weighed).slice(0, CANDIDATES_PER_FILE);
}

function postingsOf(impacts: Map<string, number>[], term: string): Postings {
  const ids = [...impacts.keys()].filter((id) => impacts[id]?.has(term));
  return { ids: Uint32Array.from(ids), impacts: Float32Array.from(ids, (id) => impacts[id]?.get(term) ?? 0) };
}
