import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Machine, PRECEDENT } from "../machine.ts";
import { madeUpHistory } from "../made-up-history.ts";
import { Prose, writeDecisions } from "../prose.ts";
import type { Suite } from "../run.ts";
import { type Job, report, timeInTurns } from "../timing.ts";

const GIT = { program: "git" };
const CHANGED_FILES = 9;

/** What is no tool and comes before no act, against bare Node. A size is a number of decisions, with ten commits for each. */
const suite: Suite = async ({ sizes = [100, 1000] }) => {
  for (const size of sizes) {
    const machine = machineWith(size);
    const rows: Parameters<typeof report>[1] = {};
    for (const [name, [job, prepare = () => {}]] of Object.entries(jobsOn(machine, size))) {
      const [, floorMs = 0, ms = 0] = await timeInTurns([prepare, () => machine.runBareNode(), job], 9);
      rows[name] = { ms, "floor ms": floorMs, "x floor": ms / floorMs };
    }
    report(`Around a session, ${size} decisions`, rows);
  }
};

function machineWith(size: number): Machine {
  const machine = new Machine();
  machine.run(["symbolic-ref", "HEAD", "refs/heads/main"], GIT);
  machine.run(["fast-import", "--quiet"], { ...GIT, input: madeUpHistory(0, size * 10) });
  machine.run(["reset", "-q", "--hard"], GIT);
  writeDecisions(machine.init(), size);
  machine.run(["discover"]);
  return machine;
}

function jobsOn(machine: Machine, size: number): Record<string, [job: Job, prepare?: Job]> {
  const hook = (event: string) => (round: number) =>
    machine.run(["hook", event], { input: JSON.stringify({ cwd: machine.repo, session_id: `session ${round}` }) });
  const edit: Job = (round) => {
    for (let file = 1; file <= CHANGED_FILES; file++)
      appendFileSync(join(machine.repo, `src/part-${file}/file-${file}.ts`), `import "./step-${round}.ts";\n`);
  };
  const writeTriggers: Job = (round) => {
    const prose = new Prose(round + 1);
    const lines = Array.from({ length: size }, (_, at) => ({
      decision: at + 2,
      rule: prose.sentences(1),
      applies_when: [1, 2, 3, 4, 5].map(() => prose.words(6)),
      files_affected: [`src/part-${at % 30}/file-${at % 900}.ts`],
    }));
    writeFileSync(join(machine.root, "triggers.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n"));
  };
  const openUi: Job = async () => {
    const ui = spawn(PRECEDENT, ["ui", "--no-open"], { cwd: machine.repo, env: machine.env });
    await once(ui.stdout, "data");
    ui.kill();
  };
  return {
    "annotate --from, every decision": [() => machine.run(["annotate", "--from", "../triggers.jsonl"]), writeTriggers],
    "annotate --check": [() => machine.run(["annotate", "--check"], { mayFail: true })],
    "a session's start": [hook("session-start")],
    "a finish with no change": [hook("stop")],
    [`a finish with ${CHANGED_FILES} changed files`]: [hook("stop"), edit],
    "ui, until it prints its link": [openUi],
    status: [() => machine.run(["status"])],
  };
}

export default suite;
