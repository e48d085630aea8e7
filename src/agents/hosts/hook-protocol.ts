import type { HookEventName } from "./hook-events.ts";

/** An event as a host sends it. Any field may be missing or of another type. */
export type HookPayload = Record<string, unknown>;

/** How a host talks to a hook. The hooks themselves see only a `HookInput`, and their notes become a `HookAnswer`. */
export interface HookProtocol {
  /** The events that `setup` wires. */
  events: HostEvents;
  /** Whether an answer would be dropped, would do harm, or is another hook's to give. The hook then does not run. */
  isSilentOn?(event: HookEventName, payload: HookPayload): boolean;
  /**
   * It cannot add context before a tool runs, so it wires `post-tool-use` as well. What `pre-tool-use` would have advised
   * is then said there.
   */
  advisesAfterAct?: boolean;
  /** It has no tool for reading a file, so a command such as `cat` counts as a read. */
  readsThroughShell?: boolean;
  /** Whether this host sent the payload. One that no host recognizes is taken to be from the default host. */
  recognizes?(payload: HookPayload): boolean;
  /** Never fails: a field that makes no sense is left out. */
  readInput(payload: HookPayload): HookInput;
  /**
   * What to print, as JSON, if the host can take any of it. It is not called when there is nothing to say. It never
   * answers "allow", which would skip the user's own prompt.
   */
  writeAnswer(answer: HookAnswer, event: HookEventName): object | undefined;
}

/** The host's own name for an event, and the tools that it is limited to, with `|` between them. */
export interface HostEvent {
  name: string;
  matcher?: string;
}

/** One event of ours may be several of the host's. */
export type HostEvents = Partial<Record<HookEventName, HostEvent | HostEvent[]>>;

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
  /** What a tool is about to do, or has just done. */
  act?: Act;
  /** The host's id for this call of the tool. It tells a second hook for one call from the model's repeat of it. */
  actId?: string;
  /** The host can put this act to the user. Where it cannot, an `ask` becomes a `deny` that says to ask. */
  canAsk: boolean;
  /** What the agent said as it stopped. */
  lastMessage?: string;
  /** The agent is still at work only because a hook kept it from stopping. */
  wasKeptGoing: boolean;
  /** Whether the host gives the model the AGENTS.md of this repository, whole. */
  readsAgentsFile(repo: string): Promise<boolean>;
  /** It is empty if the host keeps none. */
  readTranscript(): Promise<Transcript>;
}

/** An adapter reads no file of the repository to fill this in. Paths are absolute or start from `cwd`. */
export type Act =
  | { kind: "command"; command: string }
  | { kind: "edit"; files: FileEdit[] }
  | { kind: "read"; paths: string[] }
  | { kind: "plan"; text: string };

/** A file that is not there yet is a new one. One with neither `content` nor `replacements` changes in a way unknown. */
export interface FileEdit {
  path: string;
  /** Its whole text afterwards. */
  content?: string;
  /** Made in this order. An empty `before` adds to the end. */
  replacements?: Replacement[];
  /** Its path before the edit. */
  movedFrom?: string;
  isDeleted?: boolean;
}

export interface Replacement {
  before: string;
  after: string;
  /** Of every place, not just the first. */
  isGlobal?: boolean;
}

/** What the agent itself said and did. What the user typed and what tools returned is never taken. */
export interface Transcript {
  messages: string[];
  /** The names of the tools that it called, or the scripts that call them. */
  calls: string[];
}

export interface HookAnswer {
  /**
   * - `context` adds the text to what the model reads, and decides nothing.
   * - `deny` stops the act, and gives the model the text as the reason.
   * - `ask` puts the act to the user, with the text as the question. It is only given where `canAsk` is true.
   * - `keep-going` does not let the agent stop, and says why.
   */
  kind: "context" | "deny" | "ask" | "keep-going";
  /** Only a `context` with a `userLine` may have none. */
  text: string;
  /** For the user, where the host can show them a line. */
  userLine?: string;
}

/** How the reason for every `deny` begins. */
export const STOP_OPENING = "Precedent stopped this";

/** Some hosts send the reason for a `keep-going` through the prompt hook, as if the user had typed it. */
export function isOwnPrompt(event: HookEventName, payload: HookPayload): boolean {
  return event === "user-prompt-submit" && String(payload.prompt).startsWith("Precedent: ");
}

/** A list of steps as a plan. The whole list comes again with each step that is ticked off, so those are left out. */
export function openSteps(steps: unknown[], textKey: string): string {
  const open = steps.filter((step) => !/^(?:completed|cancelled)$/.test(textIn(step, "status") ?? ""));
  return open.map((step) => `- ${textIn(step, textKey) ?? ""}`).join("\n");
}

export function textIn(fields: unknown, key: string): string | undefined {
  const value = (fields as HookPayload | null | undefined)?.[key];
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function listIn(fields: unknown, key: string): unknown[] {
  const value = (fields as HookPayload | null | undefined)?.[key];
  return Array.isArray(value) ? value : [];
}
