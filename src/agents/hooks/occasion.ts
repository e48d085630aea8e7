import type { Settings } from "../../core/projects/settings.ts";
import type { HookEvent } from "../hosts/hook-events.ts";
import type { HookAnswer, HookInput, HookProtocol } from "../hosts/hook-protocol.ts";
import type { LoggedHit } from "./hit-log.ts";
import type { Hit } from "./hook.ts";
import type { SessionMemory } from "./session-memory.ts";

/** One run of a hook. */
export interface Occasion {
  event: HookEvent;
  input: HookInput;
  protocol: HookProtocol;
  settings: Settings;
  memory: SessionMemory;
  /** Advice from before the tool ran, which this host takes only now. */
  held: string[];
}

/** What the guard does about an act, or about a session's work. */
export interface Verdict extends HookAnswer {
  hits: [LoggedHit["outcome"], Partial<Hit>][];
}
