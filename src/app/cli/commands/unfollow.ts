import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { logPathOf } from "../../../record/logs/follow/choose.ts";
import { TRIGGERS_FOLDER } from "../../../record/logs/follow/sources.ts";
import { defineCommand } from "../command.ts";
import { followingHere, setFollowed } from "../following.ts";

export default defineCommand({
  description: "Stop following an ADR log. Its files and their triggers stay as they are.",
  input: v.object({ log: v.optional(described(v.string(), "Needed only where several are followed")) }),
  positional: ["log"],
  takesNoProject: true,
  examples: ["", "docs/adr"],
  async run({ log: given }, session) {
    const { root, pointer, logs } = await followingHere(session);
    const path = given === undefined ? undefined : logPathOf(root, session.cwd, given);
    const [log, other] = logs.filter((one) => path === undefined || one.path === path);
    if (!log || other) {
      const problem = other
        ? "Several logs are followed, so name one."
        : `${given ?? "No log"} is ${given ? "not " : ""}followed.`;
      const guidance = logs.length > 0 ? `Followed here: ${logs.map((one) => one.path).join(", ")}.` : undefined;
      throw new Refusal(other ? "ambiguous_log" : "not_found", problem, { guidance });
    }
    const rest = logs.filter((one) => one !== log);
    await setFollowed(session, root, pointer, rest);
    const lines = [
      `${log.path} is no longer followed. Its triggers stay in ${TRIGGERS_FOLDER}/, should you follow it again.`,
      ...(log.imported
        ? [`The copies of its earlier import count again. \`precedent import --adr ${log.path}\` updates them.`]
        : []),
      "Commit .precedent/config.json.",
    ];
    return { text: lines.join("\n"), json: { unfollowed: log.path, logs: rest } };
  },
});
