import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, watch, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Machine, PRECEDENT } from "../machine.ts";
import { asMember, type Member } from "../member.ts";
import { Prose } from "../prose.ts";
import type { Suite } from "../run.ts";
import { median, report } from "../timing.ts";

const POLL_MS = 20_000;
const ROUNDS = 15;
const DECISIONS = 100;
const FILES = 500;

/** From the call that assigns a task until the host's process is running. */
const suite: Suite = () =>
  asMember(async (member) => {
    const prose = new Prose(1);
    for (let count = 0; count < DECISIONS; count++)
      await member.call("propose_decision", { title: prose.words(6), rationale: prose.sentences(6) });
    const rows: Parameters<typeof report>[1] = {};
    for (const [name, flags] of Object.entries({ "board only": [], "in a worktree": ["--worktree"] })) {
      const times = await startTimes(member, flags, prose);
      const ms = median(times);
      rows[name] = { ms, "slowest ms": Math.max(...times) };
    }
    report(`From assignment to a run's start, with ${DECISIONS} decisions and ${FILES} files`, rows);
  });

async function startTimes({ hub, call, addAgent }: Member, flags: string[], prose: Prose): Promise<number[]> {
  const machine = new Machine();
  const [bin, started, remote] = ["bin", "started", "remote.git"].map((name) => join(machine.root, name)) as [
    string,
    string,
    string,
  ];
  for (const folder of [bin, started]) mkdirSync(folder);
  // The host only says that it has started.
  writeFileSync(join(bin, "claude"), `#!/bin/sh\n: > '${started}'/"$PRECEDENT_TASK"\nexec sleep 60\n`, { mode: 0o755 });
  machine.env.PATH = bin + delimiter + machine.env.PATH;
  for (let count = 0; count < FILES; count++) writeFileSync(join(machine.repo, `${count}.txt`), prose.sentences(20));
  for (const args of [
    ["add", "."],
    ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Start"],
    ["clone", "-q", "--bare", ".", remote],
    ["remote", "add", "origin", remote],
  ])
    machine.run(args, { program: "git" });
  const { email, token } = addAgent();
  machine.run(["agent", "login", "--server", hub.url], { input: token });

  const supervisor = spawn(PRECEDENT, ["agent", ...flags], { cwd: machine.repo, env: machine.env, stdio: "ignore" });
  const exited = once(supervisor, "exit");
  const watcher = watch(started);
  const times: number[] = [];
  try {
    for (let round = 0; round <= ROUNDS; round++) {
      const { task } = await call("create_task", { title: prose.words(6), description: prose.sentences(5) });
      const task_id = (task as { id: string }).id;
      // Idle by then, and at no fixed point of the hub's own timer.
      await sleep(500 + Math.random() * 100);
      const hasStarted = once(watcher, "change", { signal: AbortSignal.timeout(2 * POLL_MS) });
      const start = performance.now();
      await Promise.all([hasStarted, call("assign_task", { task_id, user_ids: [email] })]);
      if (round > 0) times.push(performance.now() - start);
      await call("move_task", { task_id, column: "Cancelled" });
    }
    return times;
  } finally {
    watcher.close();
    supervisor.kill();
    await exited;
  }
}

export default suite;
