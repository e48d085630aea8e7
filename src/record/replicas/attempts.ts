import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { isAnotherRunning } from "../../core/store/processes.ts";
import { type Reply, withWarnings } from "../../core/tools/reply.ts";
import { hasCode } from "../../lib/errors.ts";
import { sha256 } from "../../lib/hash.ts";

/** After this long the same call is taken for a new one. */
const RETRY_WINDOW_MS = 3_600_000;
const NOBODY = 0;
/** A retry looks just like a call that is meant to happen again, such as moving a task back to where it was. */
const TAKEN_FOR_RETRY =
  "Nothing was done just now. The same call was made earlier and its reply was lost, so this is that reply. " +
  "If you mean it to happen a second time, call again.";
/** This process's own keys. Its id is no proof: in a container, every run may get the same one. */
const underWay = new Set<string>();

/**
 * The key under which a write goes to the hub. It lies on the disk, as an empty file named `<call>.<key>.<process>`,
 * until its caller has an answer, so the same call gets the same key again after a crash or an unanswered request.
 */
export class Attempt {
  readonly key: string;
  /** An earlier try may have reached the hub. */
  readonly isRetry: boolean;
  readonly #stem: string;
  #hasEnded = false;

  static begin(home: Home, call: unknown[]): Attempt {
    const folder = home.stateFolder("attempts");
    const digest = sha256(JSON.stringify(call)).slice(0, 32);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(folder)) {
      const [called, key = "", owner] = name.split(".");
      const file = join(folder, name);
      const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (age > RETRY_WINDOW_MS) rmSync(file, { force: true });
      else if (called === digest && !underWay.has(key) && !isAnotherRunning(Number(owner))) {
        const attempt = new Attempt(folder, digest, key, true);
        if (moved(file, attempt.#fileOf(process.pid))) return attempt;
        underWay.delete(key);
      }
    }
    const attempt = new Attempt(folder, digest, randomUUID(), false);
    writeFileSync(attempt.#fileOf(process.pid), "");
    return attempt;
  }

  private constructor(folder: string, digest: string, key: string, isRetry: boolean) {
    this.key = key;
    this.isRetry = isRetry;
    this.#stem = join(folder, `${digest}.${key}`);
    underWay.add(key);
  }

  /** Ends the attempt only once the reply is out, so that a process which dies before then leaves its key behind. */
  endingWith(reply: Reply): Reply {
    const told = withWarnings(reply, this.isRetry && reply.isRepeat ? [TAKEN_FOR_RETRY] : []);
    return { ...told, settle: (wasDelivered) => this.#end(wasDelivered && reply.outcome !== "crashed") };
  }

  /** For a write whose outcome nobody knows: leaves the key to whoever makes this call next. */
  release(): void {
    this.#end(false);
  }

  #end(isAnswered: boolean): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    underWay.delete(this.key);
    if (isAnswered) rmSync(this.#fileOf(process.pid), { force: true });
    else moved(this.#fileOf(process.pid), this.#fileOf(NOBODY));
  }

  #fileOf(owner: number): string {
    return `${this.#stem}.${owner}`;
  }
}

function moved(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (hasCode(error, "ENOENT")) return false;
    throw error;
  }
}
