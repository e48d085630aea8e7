import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, PrecedentError } from "../../lib/errors.ts";
import { type ProcessRow, processTable } from "./process-table.ts";

export const TREE_PREFIX = "PRECEDENT_TREE_";

const TERM_GRACE_MS = 2000;
const KILL_GRACE_MS = 5000;
const LOOK_AGAIN_MS = 25;

/** The start time of each process that is known to be in a tree, by its id. */
export type Members = Record<number, string>;

/**
 * The processes that one run started, however far down. Each inherits a random mark in its environment, so the tree
 * can be found again by a process that did not start it. One that drops the mark is still known by its parent, by its
 * session, or from having been seen before. Signals go to single ids from a fresh listing, never to a group.
 */
export class ProcessTree {
  readonly mark: string;
  #known: Members;

  constructor(mark = randomBytes(16).toString("hex"), known: Members = {}) {
    if (!/^[0-9a-f]{32}$/.test(mark)) throw new PrecedentError("unreadable", "This is not the mark of a run.");
    this.mark = mark;
    this.#known = known;
  }

  /** In a session of its own: that keeps the terminal's Ctrl-C from it, and every session in the tree ours alone. */
  spawn(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
    return spawn(program, args, { cwd, env: { ...env, [TREE_PREFIX + this.mark]: "1" }, detached: true });
  }

  /** Who is in the tree now. They are remembered. */
  survey(): Members {
    const members = membersOf(processTable(), `${TREE_PREFIX}${this.mark}=1`, this.#known, process.pid);
    this.#known = Object.fromEntries(members.map(({ pid, started }) => [pid, started]));
    return this.#known;
  }

  /** Asks, then kills. Returns the ids of any that would not die. */
  async end(): Promise<number[]> {
    const killAt = Date.now() + TERM_GRACE_MS;
    const asked = new Set<number>();
    for (;;) {
      const pids = Object.keys(this.survey()).map(Number);
      if (pids.length === 0 || Date.now() > killAt + KILL_GRACE_MS) return pids;
      for (const pid of pids) {
        if (Date.now() > killAt) signal(pid, "SIGKILL");
        else if (!asked.has(pid)) signal(pid, "SIGTERM");
        asked.add(pid);
      }
      await sleep(LOOK_AGAIN_MS);
    }
  }
}

/** Never the process that asks, its ancestors, or anything that shares a session with one of them. */
export function membersOf(table: ProcessRow[], entry: string, known: Members, self: number): ProcessRow[] {
  const byPid = new Map(table.map((row) => [row.pid, row]));
  const lineage = new Set(table.filter(({ pid }) => pid === self));
  for (const { parent } of lineage) if (byPid.has(parent)) lineage.add(byPid.get(parent) as ProcessRow);
  const spared = new Set([0, 1, ...[...lineage].map(({ family }) => family)]);
  const others = table.filter(({ pid, family }) => pid > 1 && !spared.has(family));

  const members = new Set(others.filter((row) => known[row.pid] === row.started || row.carries(entry)));
  for (const { pid, family } of members)
    for (const row of others) if (row.parent === pid || row.family === family) members.add(row);
  return [...members];
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (!hasCode(error, "ESRCH", "EPERM")) throw error;
  }
}
