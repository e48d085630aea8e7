import { FLAGS } from "../../../agents/supervisor/flags.ts";
import type { Plan } from "../../../agents/supervisor/plan.ts";
import { TOOL_NAMES } from "../../catalog/catalog.ts";
import { defineCommand } from "../command.ts";
import { print, STOP_SIGNALS } from "../terminal.ts";

export default defineCommand({
  description: "Take an agent's tasks from the board, and run Claude Code or Codex on each.",
  input: FLAGS,
  examples: [
    "--once --dry-run",
    "--as dev --worktree --push --allow Read,Glob,Grep,Edit,Write,Bash --prepare 'npm ci'",
  ],
  async run(flags, session) {
    const [{ planOf }, { dryRun, planText }] = await Promise.all([
      import("../../../agents/supervisor/plan.ts"),
      import("../../../agents/supervisor/dry-run.ts"),
    ]);
    const plan = await planOf(flags, session, TOOL_NAMES);
    if (flags.dry_run) return dryRun(plan);
    print(planText(plan));
    const isWell = await supervise(plan);
    const failed = flags.once && !isWell;
    return { text: failed ? "Stopped. Not every run completed." : "Stopped.", json: { completed: isWell }, failed };
  },
});

async function supervise(plan: Plan): Promise<boolean> {
  const [{ Supervisor }, { startWatchdog }] = await Promise.all([
    import("../../../agents/supervisor/supervisor.ts"),
    import("../../../agents/supervisor/watchdog.ts"),
  ]);
  const supervisor = new Supervisor(plan, log);
  const dismissWatchdog = startWatchdog(plan.home);
  let isStopping = false;
  const stop = (signal: NodeJS.Signals): void => {
    if (isStopping && signal === "SIGINT") process.exit(130);
    if (!isStopping) log("Stopping, and saving any work. Ctrl-C again leaves that to the background.");
    isStopping = true;
    supervisor.stop();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await supervisor.supervise();
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    dismissWatchdog();
  }
}

function log(line: string): void {
  try {
    print(`${new Date().toTimeString().slice(0, 8)} ${line}`);
  } catch {
    // The terminal has closed, which must not keep work from being saved.
  }
}
