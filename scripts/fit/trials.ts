import { vectorOf } from "../../src/core/search/embeddings/embedded-text.ts";
import { SearchIndex } from "../../src/core/search/search-index.ts";
import type { Verdict } from "../../src/core/search/strength.ts";
import { Database } from "../../src/lib/sqlite.ts";
import type { DecisionSummary } from "../../src/record/decisions/decisions.ts";
import { CANDIDATES } from "../../src/record/decisions/related.ts";
import { cuesOf } from "../../src/record/triggers/cues.ts";
import type { Log, Request } from "./logs.ts";

/** A request, and what the ranker found for it. */
export interface Trial extends Request {
  log: string;
  candidates: { number: number; score: number; verdict: Verdict }[];
}

export interface Setting {
  decisions: Log["plain"];
  workWords?: Map<string, number>;
  embed?: (text: string) => Float32Array;
}

const EMBEDDED_STEPS = 12;

export function trialsOf({ name, requests }: Log, { decisions, workWords, embed }: Setting): Trial[] {
  const database = new Database(":memory:");
  database.exec(SearchIndex.SCHEMA);
  const index = new SearchIndex(database, name);
  const ids = database.write(() => index.add(decisions.map(({ document }) => document)));
  const items = new Map(decisions.map(({ item }, at) => [ids[at], item]));
  const numbered = new Map(decisions.map(({ item }) => [item.number, item]));
  const itemOf = (id: number) => items.get(id) as DecisionSummary;
  const latest = (one: DecisionSummary): DecisionSummary => {
    const successor = numbered.get(one.supersededBy ?? 0);
    return successor ? latest(successor) : one;
  };
  const vectors = embed && decisions.map(({ document }) => vectorOf(document, embed));
  const isHeld = (number: number) => numbered.has(number);
  return requests.map((request) => {
    let steps = 0;
    const matches = index.rank(request.text, {
      limit: CANDIDATES,
      workWords,
      cuesOf: (id) => cuesOf(itemOf(id), itemOf(id).rejected),
      similarities(step) {
        if (!embed || !vectors || steps++ >= EMBEDDED_STEPS) return undefined;
        const asked = embed(step);
        return new Map(vectors.map((vector, at) => [ids[at] as number, dot(asked, vector)]));
      },
    });
    return {
      ...request,
      must: request.must.filter(isHeld),
      may: request.may.filter(isHeld),
      log: name,
      candidates: matches.map(({ id, score, verdict }) => ({
        number: latest(itemOf(id)).number,
        score,
        verdict: verdict as Verdict,
      })),
    };
  });
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
