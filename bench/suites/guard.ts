import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../machine.ts";
import { Prose, writeDecisions } from "../prose.ts";
import type { Suite } from "../run.ts";
import { report, timeInTurns } from "../timing.ts";

const prose = new Prose(1);
const CODE = Array.from({ length: 200 }, (_, at) => `export const step${at} = () => run("${prose.words(4)}");\n`).join(
  "",
);
const MANIFEST = '{\n  "dependencies": {\n    "joi": "^17.0.0"\n  }\n}\n';

const shell = (command: string) => ({ tool_name: "Bash", tool_input: { command } });
const edit = (file_path: string, old_string: string, new_string: string) => ({
  tool_name: "Edit",
  tool_input: { file_path, old_string, new_string },
});
const plan = (last: string) => ({
  tool_name: "ExitPlanMode",
  tool_input: { plan: `${prose.sentences(30)}\n\n${last}` },
});

/** Each with the most that it may cost, in times bare Node, and what its answer must hold. */
const ACTS: Record<string, [event: object, budget: number, says: string]> = {
  "a command that installs nothing": [shell("npm test && git status --short"), 1.3, ""],
  "an install that passes": [shell("npm install date-fns"), 2.2, ""],
  "an install that is stopped": [shell("cd web && yarn add zod"), 2.2, "deny"],
  "a read of a governed file": [{ tool_name: "Read", tool_input: { file_path: "src/db/steps.ts" } }, 2.2, "governs"],
  "an edit that passes": [edit("src/steps.ts", "step7 ", "stage7 "), 2.2, ""],
  "an import that is stopped": [edit("src/steps.ts", "export", 'import { z } from "zod";\nexport'), 2.2, "deny"],
  "a dependency that is stopped": [edit("package.json", '"joi"', '"zod": "^3.0.0",\n    "joi"'), 2.2, "deny"],
  "a plan that passes": [plan("Do not use zod."), 2.2, ""],
  "a plan that is stopped": [plan("Validate the orders with zod."), 2.2, "deny"],
};

/** The hook before a tool, against bare Node. */
const suite: Suite = async ({ sizes = [100, 1000] }) => {
  for (const size of sizes) {
    const machine = new Machine();
    writeDecisions(machine.init(), size - 1);
    const decision = [
      "Validate input with Joi",
      "--rationale",
      "One schema library serves every route.",
      "--avoid",
      "zod",
    ];
    machine.run(["propose-decision", "--title", ...decision, "--files-affected", "src/db/**"]);
    mkdirSync(join(machine.repo, "src/db"), { recursive: true });
    for (const path of ["src/steps.ts", "src/db/steps.ts"]) writeFileSync(join(machine.repo, path), CODE);
    writeFileSync(join(machine.repo, "package.json"), MANIFEST);

    const rows: Parameters<typeof report>[1] = {};
    for (const [name, [event, budget, says]] of Object.entries(ACTS)) {
      const hook = (round: number): void => {
        const input = JSON.stringify({ ...event, cwd: machine.repo, session_id: `${name} ${round}` });
        const answer = machine.run(["hook", "pre-tool-use"], { input });
        if (says ? !answer.includes(says) : answer) throw new Error(`For ${name}, the hook said: ${answer}`);
      };
      const [floorMs = 0, ms = 0] = await timeInTurns([() => machine.runBareNode(), hook], 31);
      rows[name] = { ms, "floor ms": floorMs, "x floor": ms / floorMs, "at most": size === 100 ? budget : undefined };
    }
    report(`The guard, ${size} decisions`, rows);
  }
};

export default suite;
