import type { Checkout } from "../../core/projects/checkout.ts";
import { Git } from "../../lib/git.ts";
import { foldPath, matcherOf, parseFilePattern } from "../../record/decisions/file-pattern.ts";
import { FilePatterns } from "../../record/decisions/governing.ts";

/** Gives a function that picks, from a list of paths and globs, those that match no file that git tracks or would. */
export function unmatchedPathsIn(checkout: Checkout): (entries: string[]) => Promise<string[]> {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const files = new Git(checkout.root).fields(listing).map(foldPath);
  const patterns = new FilePatterns(checkout);
  return async (entries) => {
    const unmatched: string[] = [];
    for (const entry of patterns.own(entries)) {
      const pattern = parseFilePattern(entry);
      const matches = await matcherOf(pattern);
      if (!files.some((file) => file.startsWith(pattern.anchor) && matches(file))) unmatched.push(entry);
    }
    return unmatched;
  };
}
