import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { findLogs } from "../../../record/logs/find-logs.ts";
import { defineCommand } from "../command.ts";
import { follow, followingHere } from "../following.ts";

export default defineCommand({
  description:
    "Make the repository's own ADR log the record of its decisions. Nothing is copied, and an earlier import gives way to it.",
  input: v.object({
    log: v.optional(described(v.string(), "A folder of ADRs, or a file that holds many")),
    package: v.optional(described(v.string(), "In a monorepo, the folder that the log is about; . for all")),
  }),
  positional: ["log"],
  takesNoProject: true,
  examples: ["docs/adr", "DECISIONS.md", "docs/adr/billing --package services/billing"],
  async run({ log, package: folder }, session) {
    if (log) return follow(session, log, folder);
    const { root, logs } = await followingHere(session);
    const found = findLogs(root).filter((path) => !logs.some((one) => one.path === path));
    throw new UsageError("Name the folder or file to follow.", {
      guidance: found.length > 0 ? `Found here: ${found.join(", ")}.` : undefined,
    });
  },
});
