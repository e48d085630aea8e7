import { Git } from "../../lib/git.ts";
import type { GitCheckout } from "../../lib/git-checkout.ts";
import { isManifest } from "../dependencies/manifests.ts";
import type { Discovered } from "./stored-findings.ts";

const MAX_COMMITS = 200;
const MAY_BE_A_FINDING = /revert|back|rejected:|ruled.out:/i;

/**
 * How many commits lead from what was last read to `head`, if none of them can change a finding. That is so of most, and
 * the index then need not be opened.
 */
export function quietCommitsSince(checkout: GitCheckout, last: Discovered, head: string): number | undefined {
  const format = ["--left-right", "--name-only", "--no-renames", "-z", "--format=%x00%m%B"];
  const log = new Git(checkout.root).attempt(["log", `-${MAX_COMMITS}`, ...format, `${last.head}...${head}`, "--"]);
  if (log === undefined) return undefined;
  const watched = new Set(last.revertedFiles);
  const commits = log.slice(1).split(/\0\0(?=[<>])/);
  const isQuiet = (commit: string): boolean => {
    const [message = "", ...paths] = commit.split(/\0\n?/);
    return (
      message.startsWith(">") &&
      !MAY_BE_A_FINDING.test(message) &&
      !paths.some((path) => watched.has(path) || isManifest(path))
    );
  };
  return commits.length < MAX_COMMITS && commits.every(isQuiet) ? commits.length : undefined;
}
