import { resolve } from "node:path";
import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { audit } from "../../../hub/data/audit.ts";
import { oneLine, plural } from "../../../lib/text.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description:
    "Load a backup into the hub's database. Stop the hub first. A backup of SQLite loads into PostgreSQL, and the " +
    "other way round.",
  input: v.object({
    file: described(v.string(), "Written by `hub backup`"),
    force: flag("Replace a hub that already has members"),
  }),
  positional: ["file"],
  takesNoProject: true,
  examples: ["hub-backup.gz"],
  async run({ file, force = false }, { home, cwd }) {
    const { withDatabase } = await import("../../../hub/data/database/open.ts");
    const { restore } = await import("../../../hub/data/backup/restore.ts");
    const { prepareCarryOver } = await import("../../../hub/server/carry-over.ts");
    const { DEFAULT_OPEN_RECORDS, Team } = await import("../../../hub/data/team.ts");
    const { hasAdmin } = await import("../../../hub/data/members.ts");
    const { totals, isLed } = await withDatabase(home, async (database) => {
      const team = new Team(home, database, DEFAULT_OPEN_RECORDS);
      const totals = await restore(database, resolve(cwd, file), force, () => prepareCarryOver(team));
      await audit(database, { action: "restore_backup" });
      return { totals, isLed: await hasAdmin(database) };
    });
    const carried = totals.carried_over;
    const lines = [
      `Restored ${plural(totals.rows, "row")} of ${totals.tables} tables, as they were at ${oneLine(totals.backup_time)}.`,
      !carried
        ? "This database held no hub to carry anything over from. Disable members, revoke tokens and change passwords again."
        : `Carried over: ${plural(carried.disabled_members, "disabled member")}, ${plural(carried.revoked_tokens, "revoked token")} and ${plural(carried.purges, "purge")} of a record. No number or task key will be given out again.`,
      "Start the hub with `precedent hub serve`. Each replica hands back the record's later changes and purges at its next sync.",
      ...(isLed ? [] : ["No admin is left. Add one with `precedent hub add-member --role admin`."]),
    ];
    return { text: lines.join("\n"), json: totals };
  },
});
