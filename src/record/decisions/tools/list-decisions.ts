import * as v from "valibot";
import { EVERY_ITEM } from "../../../core/search/collection.ts";
import { flag, integer } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { lacksTriggers } from "../coverage.ts";
import { STATUSES } from "../decision.ts";
import { cautionFor, type DecisionSummary, LABELS } from "../decisions.ts";
import { DECISIONS } from "../kind.ts";
import { rowFields, rowsText, rowText } from "../rows.ts";

export default defineTool({
  description: "List the decisions in force.",
  input: v.object({
    limit: v.optional(integer(1), 20),
    offset: v.optional(integer(0)),
    include_superseded: flag("Also those not in force"),
    status: v.optional(v.picklist(STATUSES)),
  }),
  examples: ["", "--status proposed", "--limit 100 --include-superseded"],
  effect: "read",
  permission: "record:read",
  async run({ limit, offset, include_superseded: all, status }, context) {
    const decisions = await context.collection(DECISIONS);
    const label = all && !status ? EVERY_ITEM : LABELS.status(status ?? "active");
    const total = decisions.count(label);
    const listed = decisions.find(label, Math.min(limit, total), Math.min(offset ?? 0, total));
    const isUnconfirmed = ({ number, supersedes, supersededBy }: DecisionSummary, at: number): boolean =>
      (supersedes ?? supersededBy) !== undefined || listed[at + 1]?.number === number;
    for (const caution of listed.filter(isUnconfirmed).flatMap((one) => cautionFor(decisions, one) ?? []))
      context.warn(caution);
    return {
      decisions: listed.map(rowFields),
      total,
      without_triggers: listed.filter(lacksTriggers).map(({ number }) => number),
      counts: Object.fromEntries(STATUSES.map((one) => [one, decisions.count(LABELS.status(one))])),
    };
  },
  text({ decisions, total, counts }, { offset = 0, include_superseded: all, status }) {
    const next = (shown: number): string =>
      offset + shown < total ? `Use offset ${offset + shown} for the next ones.` : "";
    const others = Object.entries(counts).filter(([one, count]) => one !== "active" && count > 0);
    const unlisted =
      all || status || others.length === 0
        ? ""
        : `\nNot in force: ${others.map(([one, count]) => `${count} ${one}`).join(", ")}.`;
    return rowsText(decisions.map(rowText), total, next) + unlisted;
  },
});
