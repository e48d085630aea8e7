import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { fingerprintOf, noteFingerprint } from "../fingerprint.ts";
import { purgedText } from "../purged-text.ts";
import { checkKeepsFormat, MIN_LENGTH, purgeRecord, redactionOf } from "../purging.ts";

export default defineTool({
  description:
    "Remove a leaked secret for good from the project's, personal and shared records, with their history and indexes, " +
    "and on a hub from the project's board, drive, mind maps and harnesses. " +
    "Give `-` to read it from standard input, which keeps it out of your shell's history.",
  input: v.object({ secret: described(text(100_000), "The exact text, replaced everywhere by [PURGED]") }),
  positional: ["secret"],
  examples: ["- < leaked-key.txt"],
  effect: "delete",
  permission: "record:purge",
  peopleOnly: true,
  takesSecret: true,
  worksAnywhere: true,
  async run(input, context) {
    const secret = input.secret.trim();
    if (secret.length < MIN_LENGTH)
      throw new Refusal("invalid_argument", `A text to purge needs at least ${MIN_LENGTH} characters.`);
    const redaction = redactionOf(secret);
    const records = new Set([context.call.record, ...(await context.crossProjectRecords())]);
    const former = await context.call.formerRecord?.find();
    if (former) records.add(former);
    for (const record of records) await checkKeepsFormat(context, record, redaction);
    const files: string[] = [];
    let entries = 0;
    for (const record of records) {
      // Replicas look for this once history has been rewritten, so it comes first.
      if (!context.call.machine) await noteFingerprint(record.store, context.call.cause, fingerprintOf(secret));
      const purged = await purgeRecord(context, record, redaction);
      files.push(...purged.files);
      entries += purged.entries;
    }
    if (context.call.isInRepo)
      context.warn(
        "Git's history and the files of other checkouts were not changed. Purge in each checkout that has the text.",
      );
    return { status: "ok", files, history_entries: entries, ...(await context.call.purgeHoldings?.(secret)) };
  },
  text: purgedText,
});
