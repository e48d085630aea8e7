import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessTree } from "./process-tree.ts";

/** How long a program has, after SIGINT, to say what it spent. */
const INTERRUPT_GRACE_MS = 10_000;
const DRAIN_MS = 500;
const TAIL_LENGTH = 8000;

export interface Program {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  /** Takes standard output, which otherwise goes into `tail`. */
  onLine?(line: string): void;
}

export interface Exit {
  /** Absent if a signal ended it. */
  code: number | undefined;
  /** The end of what it printed. Not yet screened for secrets. */
  tail: string;
}

/** Runs a program until it exits or `stop` fires. Either way, nothing of `tree` is running afterwards. */
export async function runProgram(tree: ProcessTree, program: Program, stop: AbortSignal): Promise<Exit> {
  if (stop.aborted) return { code: undefined, tail: "" };
  const child = tree.spawn(program.command, program.args, program.cwd, program.env);
  await once(child, "spawn");
  const [exited, closed] = [once(child, "exit"), once(child, "close")];

  let tail = "";
  const keep = (line: string): void => {
    tail += `${line}\n`;
    // Whole lines are dropped, since half of a secret would not be recognised.
    if (tail.length > TAIL_LENGTH) tail = tail.slice(tail.indexOf("\n", tail.length - TAIL_LENGTH) + 1);
  };
  createInterface({ input: child.stdout }).on("line", program.onLine ?? keep);
  createInterface({ input: child.stderr }).on("line", keep);
  // A program that exits without reading its input is judged by what it printed.
  child.stdin.on("error", () => {}).end(program.input);

  const stopped = new Promise<void>((resolve) => {
    if (stop.aborted) resolve();
    stop.addEventListener("abort", () => resolve(), { once: true });
  });
  await Promise.race([exited, stopped]);
  if (stop.aborted) {
    // While the parents live, they lead to children that have nothing else to be known by.
    tree.survey();
    child.kill("SIGINT");
    await Promise.race([exited, sleep(INTERRUPT_GRACE_MS, undefined, { ref: false })]);
  }
  const left = await tree.end();
  if (left.length > 0) keep(`These processes could not be ended: ${left.join(", ")}.`);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  return { code: child.exitCode ?? undefined, tail: tail.trim() };
}

/** Hosts print an event as a line of JSON, and may print other lines too. */
export function eventIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
