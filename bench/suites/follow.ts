import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../machine.ts";
import { Prose } from "../prose.ts";
import type { Suite } from "../run.ts";
import { report, timeInTurns } from "../timing.ts";

const LOG = "docs/adr";

const HOOKS: Record<string, [hook: string, event: object, says: string]> = {
  "a session's start": ["session-start", { source: "startup" }, "Rule"],
  "a prompt": ["user-prompt-submit", { prompt: "Validate the orders with zod" }, "zod"],
  "a read of a governed file": ["pre-tool-use", { tool_name: "Read", tool_input: { file_path: "src/1/a.ts" } }, "Rule"],
  "an install that is stopped": ["pre-tool-use", { tool_name: "Bash", tool_input: { command: "npm i zod" } }, "deny"],
};

function writeAdr({ repo }: Machine, number: number, prose: Prose): void {
  const sections = ["Context", "Decision", "Consequences"].map((name) => `## ${name}\n\n${prose.sentences(6)}\n`);
  const text = `# ${number}. ${prose.words(5)}\n\nDate: 2025-01-02\n\n## Status\n\nAccepted\n\n${sections.join("\n")}`;
  writeFileSync(join(repo, LOG, `${String(number).padStart(4, "0")}-decision.md`), text);
}

/** The same ADRs, all with triggers, taken in by `command`. */
function machineWith(size: number, command: string[]): Machine {
  const [machine, prose] = [new Machine(), new Prose(1)];
  machine.init();
  mkdirSync(join(machine.repo, LOG), { recursive: true });
  const triggers = Array.from({ length: size }, (_, at) => {
    writeAdr(machine, at + 1, prose);
    const own = { decision: at + 1, rule: `Rule: ${prose.words(6)}.`, files_affected: [`src/${at + 1}/**`] };
    return JSON.stringify(at === 0 ? { ...own, avoid: ["zod"], applies_when: ["validate the orders"] } : own);
  });
  writeFileSync(join(machine.repo, "triggers.jsonl"), triggers.join("\n"));
  machine.run([...command, LOG]);
  machine.run(["annotate", "--from", "triggers.jsonl"]);
  machine.run(["list-decisions"]);
  return machine;
}

/** Hooks on a followed log, against the same decisions in our own files. */
const suite: Suite = async ({ sizes = [100, 1000] }) => {
  for (const size of sizes) {
    const [own, followed] = [machineWith(size, ["import", "--adr"]), machineWith(size, ["follow"])];
    const rows: Parameters<typeof report>[1] = {};
    for (const [name, [hook, event, says]] of Object.entries(HOOKS)) {
      const on = (machine: Machine) => (round: number) => {
        const input = JSON.stringify({ ...event, cwd: machine.repo, session_id: `${name} ${round}` });
        const answer = machine.run(["hook", hook], { input });
        if (!answer.includes(says)) throw new Error(`For ${name}, the hook said: ${answer}`);
      };
      const [ownMs = 0, ms = 0] = await timeInTurns([on(own), on(followed)], 15);
      rows[name] = { ms, "own files ms": ownMs, "x own files": ms / ownMs };
    }
    const afterNewAdr = (round: number): void => {
      writeAdr(followed, size + round + 2, new Prose(round + 2));
      followed.run(["list-decisions"]);
    };
    const [ownMs = 0, ms = 0] = await timeInTurns([() => own.run(["list-decisions"]), afterNewAdr], 5);
    rows["a list, after a new ADR"] = { ms, "own files ms": ownMs, "x own files": ms / ownMs };
    report(`A followed log, ${size} ADRs`, rows);
  }
};

export default suite;
