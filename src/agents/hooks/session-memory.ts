import { closeSync, mkdirSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { hasCode } from "../../lib/errors.ts";
import { DAY_MS } from "../../lib/time.ts";
import type { HookInput } from "../hosts/hook-protocol.ts";

const KEPT_MS = 30 * DAY_MS;

/** What a session has been told, as one empty file for each note. Of hooks that run at once, only one can create it. */
export class SessionMemory {
  readonly #all: string;
  readonly #folder: string | undefined;

  constructor(home: Home, { sessionId, subagentId }: HookInput) {
    this.#all = join(home.path, "hooks", "sessions");
    // A subagent has its parent's session id, but has not read what its parent has.
    this.#folder = sessionId && join(this.#all, fileNameOf(`${subagentId ?? "main"}-${sessionId}`));
  }

  /** True the first time. If it cannot be remembered, a note is better told twice than never. */
  isNew(key: string): boolean {
    if (!this.#folder) return true;
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      closeSync(openSync(join(this.#folder, fileNameOf(key)), "wx"));
      return true;
    } catch (error) {
      return !hasCode(error, "EEXIST");
    }
  }

  forget(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  forgetOldSessions(now: number): void {
    if (!statSync(this.#all, { throwIfNoEntry: false })) return;
    for (const folder of readdirSync(this.#all).map((name) => join(this.#all, name))) {
      const lastUsed = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? now;
      if (now - lastUsed > KEPT_MS) rmSync(folder, { recursive: true, force: true });
    }
  }
}

function fileNameOf(text: string): string {
  return text.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`).slice(0, 200);
}
