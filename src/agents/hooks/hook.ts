import type { ToolContext } from "../../core/tools/context.ts";
import type { HookInput } from "../hosts/hook-protocol.ts";

export interface Note {
  text: string;
  /** A session is told a note with a key only once. A session may move between projects, whose numbers overlap. */
  key?: string;
}

/** What a hook has to tell the model. It is plain data, since another process may have worked it out. */
export interface Advice {
  /** Goes above the notes, if any is left to tell. */
  heading?: string;
  notes: Note[];
  /** The most notes to tell now. The others wait for a later event. */
  limit?: number;
}

/**
 * Runs first with the record read-only. If that fails it runs again in a process that may write, so it does nothing
 * that would be wrong to do twice. `limit` is the value of the event's setting.
 */
export type Hook = (input: HookInput, context: ToolContext, limit: number) => Promise<Advice>;

/** Claude Code moves more than 10,000 characters to a file, and Codex cuts at about as many bytes. */
export const MAX_OUTPUT_BYTES = 9000;

/** Marks the process that a hook starts when it has to write. */
export const WORKER_FLAG = "--worker";
