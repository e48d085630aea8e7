import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { linesWithin, plural, withRest } from "../../../lib/text.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import { deciderOf } from "../as-decision.ts";
import { withoutDismissed } from "../dismissals.ts";
import { discoverHere } from "../findings-here.ts";
import { byCommit, commitText } from "../text.ts";

const COMMITS_IN_TEXT = 20;
const INCOMPLETE = {
  shallow: "This clone is shallow, so older history was not read. `git fetch --unshallow` brings it.",
  partial: "This is a partial clone, and files that it lacks were not fetched. A full clone may show more.",
};

export default defineTool({
  description:
    "List what git's history shows was tried and given up. That is removed packages, reverts and rolled-back versions, with the authors' reasons.",
  input: v.object({
    limit: v.optional(described(integer(1, 500), "How many commits. Text shows 20 unless given")),
    all: v.optional(described(v.boolean(), "Also minor ones, such as what left in passing"), false),
    cwd: v.optional(described(v.string(), "A folder of the repository")),
  }),
  examples: ["", "--all --json"],
  effect: "read",
  permission: "record:read",
  localOnly: true,
  worksAnywhere: true,
  async run({ limit, all, cwd }, context) {
    const { findings, commits, incomplete } = await discoverHere(context, { cwd });
    if (incomplete) context.warn(INCOMPLETE[incomplete]);
    const standing = await withoutDismissed(context.store, findings);
    const listed = standing.filter(({ minor }) => all || !minor);
    const groups = byCommit(listed);
    const counts = { total_commits: groups.length, minor_left_out: standing.length - listed.length };
    const decisionOn = deciderOf(await context.collection(DECISIONS));
    const shown = groups.slice(0, limit).flat();
    const marked = shown.map((finding) => ({ ...finding, decision: decisionOn(finding) }));
    return { commits_read: commits, incomplete, findings: marked, ...counts };
  },
  text({ commits_read: read, findings, total_commits: total, minor_left_out: minor }, { limit = COMMITS_IN_TEXT }) {
    const groups = byCommit(findings).slice(0, limit);
    const shown = linesWithin(
      groups.map((group) => commitText(group)),
      MAX_REPLY_LENGTH - 1000,
    );
    return [
      total === 0
        ? `Found nothing that was tried and given up, in ${plural(read, "commit")}.`
        : `Tried and given up, in ${plural(read, "commit")}. This is history, and nobody has made it a decision.`,
      ...withRest(shown, total, (rest) => `${rest} commits: raise the limit to see them.`),
      ...(minor > 0 ? [`\`precedent discover --all\` adds ${minor} of less note.`] : []),
    ].join("\n");
  },
});
