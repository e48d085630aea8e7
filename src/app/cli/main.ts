#!/usr/bin/env node
import { cacheCompiledCode } from "./code-cache.ts";

const args = process.argv.slice(2);
cacheCompiledCode(import.meta.dirname);

// A hook runs on every prompt, so it skips the command table. It also must not exit 2, which would block the prompt.
if (args[0] === "hook" && args.length > 1 && !args.includes("--help") && !args.includes("-h")) {
  import("./hook-process.ts").then(({ runHookProcess }) => runHookProcess(args.slice(1)));
} else {
  import("./cli.ts").then(async ({ runCli }) => {
    process.exitCode = await runCli(args);
  });
}
