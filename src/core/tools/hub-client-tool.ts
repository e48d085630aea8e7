import type { Home } from "../projects/home.ts";
import type { InputSchema, Tool } from "./tool.ts";

/** What a tool gets that runs on a member's machine, and joins its files with a hub. */
export interface HubClientContext {
  home: Home;
  cwd: string;
  /** The project's folder, else the repository's, else `cwd`. */
  root: string;
  /** A hub tool's result, for the project that the call is about. A failure is thrown. */
  callHub(tool: string, input: object): Promise<Record<string, unknown>>;
  /** The answer of a person at the terminal, or nothing if there is none. No argument can stand in for it. */
  askPerson(question: string, details?: string): Promise<boolean | undefined>;
}

type HubClientTool<Input extends InputSchema, Result extends object> = Tool<Input, Result, HubClientContext>;

export function defineHubClientTool<Input extends InputSchema, Result extends object>(
  tool: HubClientTool<Input, Result>,
): HubClientTool<Input, Result> {
  return { ...tool, localOnly: true, needsHub: true };
}
