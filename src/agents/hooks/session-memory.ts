import { mkdirSync, readdirSync, readFileSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { hasCode } from "../../lib/errors.ts";
import { statIfThere } from "../../lib/stat.ts";
import { DAY_MS } from "../../lib/time.ts";
import type { HookInput } from "../hosts/hook-protocol.ts";

const KEPT_MS = 30 * DAY_MS;
const HELD = "held-";

/** What a session has been told, as one file for each note. Of hooks that run at once, only one can create it. */
export class SessionMemory {
  /** For what holds for the session and its subagents alike, and outlasts compaction. */
  readonly sharedFolder: string | undefined;
  readonly #all: string;
  readonly #folder: string | undefined;

  constructor(home: Home, { sessionId, subagentId }: HookInput) {
    this.#all = join(home.path, "hooks", "sessions");
    // A subagent has its parent's session id, but has not read what its parent has.
    this.#folder = sessionId && join(this.#all, fileNameOf(`${subagentId ?? "main"}-${sessionId}`));
    this.sharedFolder = sessionId && join(this.#all, fileNameOf(`shared-${sessionId}`));
  }

  /** True the first time. If it cannot be remembered, a note is better told twice than never. */
  isNew(key: string): boolean {
    const isFirst = create(this.#folder, key) !== false;
    return isFirst && !(this.#folder && statIfThere(join(this.#folder, fileNameOf(this.#inThisTurn(key)))));
  }

  /** If the note comes up before the turn ends, it counts as told. */
  coverForThisTurn(key: string): void {
    create(this.#folder, this.#inThisTurn(key));
  }

  /**
   * Notes that an act is stopped, and says whether this is the first time. A second hook for the same call of the tool
   * gets the same answer. Nothing, if it cannot be remembered: then a repeat could not be told from the first.
   */
  isFirstStop(key: string, actId = ""): boolean | undefined {
    const isCreated = create(this.#folder, key, actId);
    if (isCreated !== false || !actId) return isCreated;
    // The other hook may not have written its id yet.
    return [actId, ""].includes(readFileSync(join(this.#folder as string, fileNameOf(key)), "utf8"));
  }

  /** Notes that the session went ahead with a rejected option. True the first time. */
  override(option: string): boolean {
    return create(this.sharedFolder, `overrode ${option}`) !== false;
  }

  hasOverridden(option: string): boolean {
    return this.#sharedTime(`overrode ${option}`) !== undefined;
  }

  /** Keeps advice for a host that takes it only after the tool has run. */
  hold(text: string): void {
    create(this.#folder, `${HELD}${Date.now()}-${process.pid}`, text);
  }

  takeHeldAdvice(): string[] {
    const folder = this.#folder;
    if (!folder || !statIfThere(folder)) return [];
    const files = readdirSync(folder).flatMap((name) => (name.startsWith(HELD) ? join(folder, name) : []));
    return files.flatMap((file) => {
      try {
        const text = readFileSync(file, "utf8");
        unlinkSync(file);
        return text;
      } catch {
        // A hook that runs beside this one has taken it.
        return [];
      }
    });
  }

  /** When the agent's turn began. What changed before that, it has answered for, or the user did. */
  get turnStartMs(): number | undefined {
    return this.#sharedTime("turn");
  }

  endTurn(): void {
    this.#restartTurn();
    create(this.sharedFolder, "idle");
  }

  /** A turn that the user interrupted has not ended, so it goes on. */
  beginTurn(): void {
    if (!this.sharedFolder || this.#sharedTime("idle") === undefined) return;
    rmSync(join(this.sharedFolder, "idle"), { force: true });
    this.#restartTurn();
  }

  forget(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  forgetOldSessions(now: number): void {
    if (!statIfThere(this.#all)) return;
    for (const folder of readdirSync(this.#all).map((name) => join(this.#all, name))) {
      const lastUsed = statIfThere(folder)?.mtimeMs ?? now;
      if (now - lastUsed > KEPT_MS) rmSync(folder, { recursive: true, force: true });
    }
  }

  /** The time is a file's, since the file system's clock lags behind the process's. */
  #restartTurn(): void {
    if (this.sharedFolder) rmSync(join(this.sharedFolder, "turn"), { force: true });
    create(this.sharedFolder, "turn");
  }

  #inThisTurn(key: string): string {
    return `turn ${this.turnStartMs} ${key}`;
  }

  #sharedTime(key: string): number | undefined {
    if (!this.sharedFolder) return undefined;
    return statIfThere(join(this.sharedFolder, fileNameOf(key)))?.mtimeMs;
  }
}

/** False if it was there already, and nothing if it cannot be written. */
function create(folder: string | undefined, key: string, text = ""): boolean | undefined {
  if (!folder) return undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, fileNameOf(key)), text, { flag: "wx" });
    return true;
  } catch (error) {
    return hasCode(error, "EEXIST") && (error as NodeJS.ErrnoException).syscall === "open" ? false : undefined;
  }
}

function fileNameOf(text: string): string {
  return text.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`).slice(0, 200);
}
