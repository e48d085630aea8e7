import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessRow {
  pid: number;
  parent: number;
  /** Its session on Linux, and its process group elsewhere. A process joins either only by inheriting it. */
  family: number;
  /** Tells it from a later process with the same id. */
  started: string;
  /** Whether it was started with this entry in its environment. */
  carries(entry: string): boolean;
}

/** Every live process. */
export function processTable(): ProcessRow[] {
  return process.platform === "linux" ? fromProc() : fromPs();
}

function fromProc(): ProcessRow[] {
  return readdirSync("/proc").flatMap((name) => {
    const stat = /^\d+$/.test(name) ? procFile(name, "stat") : "";
    // The program's name comes before these, and may hold anything.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state, parent, , session] = fields;
    const started = fields[19];
    if (!started || state === "Z") return [];
    return {
      pid: Number(name),
      parent: Number(parent),
      family: Number(session),
      started,
      carries: (entry) => procFile(name, "environ").split("\0").includes(entry),
    };
  });
}

/** Empty for a process that has just ended, or is another user's. */
function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

function fromPs(): ProcessRow[] {
  const listed = (...flags: string[]): string[][] =>
    spawnSync("/bin/ps", ["-Aww", ...flags, "-o", "pid=,ppid=,pgid=,state=,lstart=,command="], {
      encoding: "utf8",
      env: { LC_ALL: "C" },
      maxBuffer: 1 << 28,
    })
      .stdout.split("\n")
      .map((line) => line.trim().split(/ +/));
  const commands = new Map(listed().map((words) => [words[0], words]));
  return listed("-E").flatMap((words) => {
    const [pid, parent, group, state] = words;
    if (!/^\d+$/.test(pid ?? "") || !state || state.startsWith("Z")) return [];
    // With -E the environment follows the arguments, and an argument must not pass for it.
    const environment = words.slice(commands.get(pid)?.length ?? words.length);
    return {
      pid: Number(pid),
      parent: Number(parent),
      family: Number(group),
      started: words.slice(4, 9).join(" "),
      carries: (entry) => environment.includes(entry),
    };
  });
}
