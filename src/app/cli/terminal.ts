import { fstatSync, readFileSync, writeSync } from "node:fs";
import type { Progress } from "../../core/search/collection.ts";
import { hasCode, messageOf, Refusal, UsageError } from "../../lib/errors.ts";

const [STDIN, STDOUT, STDERR] = [0, 1, 2];

/** Ctrl-C, a plain `kill`, and a terminal that closes. */
export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

// Node's own streams take several milliseconds to set up, which is a tenth of a quick command.
function write(descriptor: number, text: string): void {
  // A Windows console shows raw UTF-8 wrongly; Node's stream converts it.
  if (process.platform === "win32" && isTerminal(descriptor)) {
    (descriptor === STDOUT ? process.stdout : process.stderr).write(text);
    return;
  }
  for (let bytes = Buffer.from(text); bytes.length > 0; ) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      // A reader such as `head` has had enough, which is no failure.
      if (hasCode(error, "EPIPE")) return;
      if (!hasCode(error, "EAGAIN")) throw error;
    }
  }
}

export function print(text: string): void {
  write(STDOUT, `${text}\n`);
}

export function printError(text: string): void {
  write(STDERR, `${text}\n`);
}

/** The text of a file or a pipe that the command line names, with `-` for standard input. `name` says what it is for. */
export function readInput(file: string, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file === "-" ? STDIN : file));
  } catch (error) {
    throw new UsageError(`${name} cannot be read from ${file === "-" ? "standard input" : file}: ${messageOf(error)}.`);
  }
}

export function isTerminal(descriptor: number = STDOUT): boolean {
  return fstatSync(descriptor).isCharacterDevice();
}

export function canAsk(): boolean {
  return isTerminal(STDIN) && Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

let lastReport = 0;

/** A line that rewrites itself on a terminal; elsewhere one line every few seconds. */
export const showProgress: Progress = (label, done, total) => {
  const line = `${label}: ${done} of ${total}`;
  if (isTerminal(STDERR) && process.env.TERM !== "dumb") return write(STDERR, `\r\x1b[K${done < total ? line : ""}`);
  if (Date.now() - lastReport < 3000) return;
  if (lastReport > 0) printError(line);
  lastReport = Date.now();
};

/** The answer of the person at the terminal, who is shown `details` first. Nothing if nobody is there. */
export async function askPerson(question: string, details?: string): Promise<boolean | undefined> {
  if (!canAsk()) return undefined;
  if (details) print(details);
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message: question, initialValue: false })) === true;
}

/** Fails unless the user agrees, at the prompt or with `--yes`. */
export async function requireConsent(question: string, yes: boolean | undefined): Promise<void> {
  if (yes) return;
  const answer = await askPerson(question);
  if (answer === undefined)
    throw new Refusal("declined", `${question} Nothing was changed.`, { guidance: "Pass --yes to agree." });
  if (!answer) throw new Refusal("declined", "Nothing was changed.");
}
