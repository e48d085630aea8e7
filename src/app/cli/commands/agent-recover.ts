import * as v from "valibot";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Finalize the runs of a supervisor that died. This ends their processes, saves their work and reports.",
  input: v.object({}),
  takesNoProject: true,
  examples: [""],
  async run(_input, { home }) {
    const { recoverRuns } = await import("../../../agents/supervisor/finalize.ts");
    const lines: string[] = [];
    const tasks = await recoverRuns(home, (line) => lines.push(line));
    const idle = tasks.length > 0 ? `Nothing new for ${tasks.join(", ")}.` : "No run is left to finalize.";
    return { text: lines.join("\n") || idle, json: { tasks } };
  },
});
