import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { plural } from "../../../lib/text.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Write all that the hub holds to one file. The hub can go on running.",
  input: v.object({
    file: described(v.string(), "Only its owner can read it. It holds the hub's secrets too"),
    force: flag("Replace the file if it exists"),
  }),
  positional: ["file"],
  takesNoProject: true,
  examples: ["hub-backup.gz"],
  async run({ file: given, force }, { home, cwd }) {
    const { checkHubExists, withDatabase } = await import("../../../hub/data/database/open.ts");
    const { backUp } = await import("../../../hub/data/backup/back-up.ts");
    const file = resolve(cwd, given);
    if (!force && existsSync(file))
      throw new Refusal("exists", `${file} exists.`, { guidance: "Pass --force to replace it." });
    checkHubExists(home);
    const totals = await withDatabase(home, (database) => backUp(database, file));
    return {
      text: `Wrote ${plural(totals.rows, "row")} of ${totals.tables} tables to ${file}.`,
      json: { file, ...totals },
    };
  },
});
