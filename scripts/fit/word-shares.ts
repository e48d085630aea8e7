import { termsOf, wordsOf } from "../../src/core/search/words.ts";
import { Git } from "../../src/lib/git.ts";
import type { Log } from "./logs.ts";

const COMMITS = 8000;
const MAX_MESSAGE_LENGTH = 1500;
/** A word in fewer than one message of this many is simply rare. */
const RAREST = 512;
const NOT_WORDS = /^[\w-]+-by:.*$|https?:\S+|\S+@\S+/gim;

/** The share of a repository's commit messages that hold each term. Those that are scored are left out. */
export function sharesIn({ repository, requests }: Log): Map<string, number> | undefined {
  if (!repository) return undefined;
  const scored = requests.flatMap(({ commit }) => commit ?? []);
  const commits = new Git(repository).fields(["log", "-z", `-${COMMITS}`, "--format=%H %an%n%B"]);
  const messages = new Set(
    commits
      .filter((commit) => !/^.*bot\b/i.test(commit) && !scored.some((hash) => commit.startsWith(hash)))
      .map((commit) => commit.replace(/^.*/, "").replace(NOT_WORDS, "").slice(0, MAX_MESSAGE_LENGTH)),
  );
  const shares = new Map<string, number>();
  for (const message of messages) {
    for (const term of new Set(wordsOf(message).flatMap(termsOf)))
      shares.set(term, (shares.get(term) ?? 0) + 1 / messages.size);
  }
  return shares;
}

/** Each term's share in the middle repository, so that no project's own words get in, rounded to one in a power of two. */
export function commonTo(repositories: Map<string, number>[]): Map<string, number> {
  const terms = [...new Set(repositories.flatMap((shares) => [...shares.keys()]))].filter((term) => /^\w+$/.test(term));
  return new Map(
    terms.sort().flatMap((term) => {
      const shares = repositories.map((one) => one.get(term) ?? 0).sort((a, b) => a - b);
      const rounded = 2 ** Math.round(Math.log2(shares[shares.length >> 1] ?? 0));
      return rounded >= 1 / RAREST ? [[term, rounded] as const] : [];
    }),
  );
}
