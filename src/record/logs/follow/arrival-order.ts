import { PrecedentError } from "../../../lib/errors.ts";
import { Git, PLAIN_DIFF } from "../../../lib/git.ts";
import type { ArrivalOrder } from "./ids.ts";

const MOST_PATHSPECS = 100;

/** Goes by the first parents of `commit`, so a file arrives with its merge, however long ago it was written. */
export function arrivalOrderIn(root: string, folders: string[], commit = "HEAD"): ArrivalOrder {
  return (files) => {
    const log = ["log", ...PLAIN_DIFF, "--first-parent", "-m", "--reverse", "--relative", "--no-renames"];
    const paths = (files.length > MOST_PATHSPECS ? folders : files).map((path) => `:(literal)${path}`);
    const order = new Map<string, number>();
    let rank = 0;
    try {
      const additions = [...log, "--diff-filter=A", "--name-only", "-z", "--format=tformat:/", commit, "--", ...paths];
      for (const field of new Git(root).fields(additions).map((one) => one.trim())) {
        if (field === "/") rank++;
        else if (!order.has(field)) order.set(field, rank);
      }
    } catch (error) {
      // No repository, or no commit yet.
      if (!(error instanceof PrecedentError)) throw error;
    }
    return order;
  };
}
