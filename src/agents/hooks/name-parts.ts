import { analyse, termsOf, wordsOf } from "../../core/search/words.ts";
import type { DecisionSummary } from "../../record/decisions/decisions.ts";
import { isNamedIn, tellingWordsOf } from "../../record/discovery/names.ts";

/** No record has this word, so a request keeps its length and loses only the match. */
const BLANK = "xqzx";

/**
 * "Do not use opensearch-backup" is about neither OpenSearch nor backups, though its title has both words. This blanks
 * such parts of a ruled-out name in a request, unless the request names the thing itself.
 */
export function withoutNameParts(
  request: string,
  { title, rejected }: Pick<DecisionSummary, "title" | "rejected">,
): string {
  const names = rejected.map(({ name }) => name).filter((name) => /^\S+[-_/:.]\S+$/.test(name) && title.includes(name));
  if (names.length === 0 || names.some((name) => maySay(request, name))) return request;
  const parts = new Set(names.flatMap(wordsOf).flatMap(termsOf));
  // In "Use Redis, not redis-namespace", Redis is the subject too.
  for (const word of wordsOf(names.reduce((rest, name) => rest.replaceAll(name, " "), title))) {
    const { whole, parts: own } = analyse(word);
    parts.delete(whole ?? own.join(""));
  }
  return request.replace(/[a-z\d]+/gi, (word) => (termsOf(word).some((term) => parts.has(term)) ? BLANK : word));
}

/** Also in another word form. A name with no telling word, as Node.js has none, is left to the ranker. */
function maySay(request: string, name: string): boolean {
  const said = new Set(wordsOf(request).flatMap(termsOf));
  const telling = tellingWordsOf(name).flatMap(termsOf);
  return telling.every((term) => said.has(term)) || isNamedIn(request, name);
}
