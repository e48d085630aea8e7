import type { ToolContext } from "../../core/tools/context.ts";
import type { HookInput } from "../hosts/hook-protocol.ts";

export interface Note {
  text: string;
  /** A session is told a note with a key only once. A session may move between projects, whose numbers overlap. */
  key?: string;
  /** The key of a note that this one says all of, and that need not be told after it. */
  includes?: string;
  /** Likewise, but only until the agent's turn ends. Later, the other note is a reminder and no echo. */
  includesThisTurn?: string;
  /** Why it is said. `precedent why` shows this, and a person may mark it as wrong. */
  hit?: Hit;
}

/** The key of the note that gives a decision's or convention's rule for a file. */
export function governsKey(projectId: string, id: string, version: number): string {
  return `${projectId} governs ${id}.${version}`;
}

/** What a hook found, and on which evidence. It is kept on disk, so it holds no prompt, command or content. */
export interface Hit {
  /** The id of a decision, a convention or a memory. */
  subject?: string;
  evidence: "words" | "path" | "new file" | "use" | "plan" | "command";
  /** The words that a prompt shares with the subject, a path, or the name of what would be brought in. */
  matched: string[];
  /** The file in which it is used. */
  path?: string;
}

/** An act, or a session's work, would bring in what a decision or convention rejects. */
export interface Conflict {
  hit: Hit;
  /** Only a sure one may stop anything. */
  isSure: boolean;
  /** Names the rejected option. Once a session has gone ahead with it, it is not stopped for it again. */
  option: string;
  /** For the model. */
  text: string;
  /** For the user, to follow "goes against". */
  summary: string;
}

/** What a hook has to tell the model. It is plain data, since another process may have worked it out. */
export interface Advice {
  /** Goes above the notes, if any is left to tell. */
  heading?: string;
  notes: Note[];
  /** The most notes to tell now. The others wait for a later event. */
  limit?: number;
  conflicts?: Conflict[];
}

/**
 * Runs first with the record read-only. If that fails it runs again in a process that may write, so it does nothing
 * that would be wrong to do twice. `limit` is the value of the event's first setting.
 */
export type Hook = (input: HookInput, context: ToolContext, limit: number) => Promise<Advice>;

/** Claude Code moves more than 10,000 characters to a file, and Codex cuts at about as many bytes. */
export const MAX_OUTPUT_BYTES = 9000;

/** Marks the process that a hook starts when it has to write. */
export const WORKER_FLAG = "--worker";

/** Names a file of `Rules` for the guard to go by, in place of a project. */
export const RULES_FLAG = "--rules";
