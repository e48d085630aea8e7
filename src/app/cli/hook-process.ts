import { runHook } from "../../agents/hooks/run-hook.ts";
import { Home } from "../../core/projects/home.ts";
import { print, printError } from "./terminal.ts";

/** `precedent hook <event> [--home <folder>]`. It exits 0 whatever happens, without waiting for anything left open. */
export async function runHookProcess([event = "", ...flags]: string[]): Promise<never> {
  try {
    const home = new Home(flags.includes("--home") ? flags[flags.indexOf("--home") + 1] : undefined);
    const { output, failure } = await runHook(event, home, flags);
    if (output) print(output);
    if (failure) printError(failure);
  } finally {
    process.exit(0);
  }
}
