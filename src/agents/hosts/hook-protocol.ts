import type { HookEventName } from "./hook-events.ts";

/** An event as a host sends it. Any field may be missing or of another type. */
export type HookPayload = Record<string, unknown>;

/** How a host talks to a hook. The hooks themselves see only a `HookInput`, and their notes become a `HookAnswer`. */
export interface HookProtocol {
  /** The events that `setup` wires. */
  events: HostEvents;
  /** Events that it sends, but on which any output would do harm. The hook does not run. */
  silentOn?: HookEventName[];
  /** Whether this host sent the payload. One that no host recognizes is taken to be from the default host. */
  recognizes?(payload: HookPayload): boolean;
  /** Never fails: a field that makes no sense is left out. */
  readInput(payload: HookPayload): HookInput;
  /** What to print, as JSON. It is not called when there is nothing to say. */
  writeAnswer(answer: HookAnswer, event: HookEventName): object;
}

/** The host's own name for each event, and the tools that it is limited to. */
export type HostEvents = Partial<Record<HookEventName, { name: string; matcher?: string }>>;

/** What happened, in the same terms for every host. */
export interface HookInput {
  /** Where the agent works. Always absolute. */
  cwd: string;
  sessionId?: string;
  /** Given for a subagent, which has its parent's session id. */
  subagentId?: string;
  subagentType?: string;
  /** The session goes on, but the model has lost what it was told: it was compacted or cleared. */
  lostContext: boolean;
  /** The host may run more than one of our hooks for this one event. */
  mayRepeat: boolean;
  /** What the user asked. */
  prompt?: string;
  /** The files that a tool writes or deletes, absolute or from `cwd`. */
  editedFiles: string[];
  /** What the agent said as it stopped. */
  lastMessage?: string;
  /** The agent is still at work only because a hook kept it from stopping. */
  wasKeptGoing: boolean;
  /** It is empty if the host keeps none. */
  readTranscript(): Promise<Transcript>;
}

/** What the agent itself said and did. What the user typed and what tools returned is never taken. */
export interface Transcript {
  messages: string[];
  /** The names of the tools that it called, or the scripts that call them. */
  calls: string[];
}

export interface HookAnswer {
  /** `context` adds the text to what the model reads. `keep-going` does not let the agent stop, and says why. */
  kind: "context" | "keep-going";
  text: string;
}

export function textIn(fields: unknown, key: string): string | undefined {
  const value = (fields as HookPayload | null | undefined)?.[key];
  return typeof value === "string" && value !== "" ? value : undefined;
}
