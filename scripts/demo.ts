// Adopts a sample repository and shows what an agent is then told, in a home folder that is thrown away afterwards.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { print } from "../src/app/cli/terminal.ts";
import { makeRepository, triggerLines } from "./demo/repository.ts";

const PROMPT = "Stop two buyers from getting the same seat";
const COMMANDS = ["npm install kafkajs", "npm install moment"];

const home = mkdtempSync(join(tmpdir(), "precedent-demo-"));
const cwd = join(home, "box-office");
// Nothing else is passed on: a variable such as CODEX_HOME would have `adopt` wire the reader's own agents.
const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, PRECEDENT_HOOK_DEADLINE_MS: "30000" };
const precedent = (args: string[], input?: string): string =>
  execFileSync(process.execPath, [resolve("dist/precedent.cjs"), ...args], { cwd, env, input, encoding: "utf8" });

function type(...args: string[]): void {
  print(`$ precedent ${args.join(" ")}`);
  print(precedent(args));
}

/** Sends a hook what Claude Code would, and prints what the model gets back. */
function hook(event: string, input: object): void {
  const answer = precedent(["hook", event], JSON.stringify({ session_id: "demo", cwd, ...input }));
  const { permissionDecisionReason, additionalContext } = JSON.parse(answer || "{}").hookSpecificOutput ?? {};
  print(`${permissionDecisionReason ?? additionalContext ?? "Precedent says nothing."}\n`);
}

try {
  makeRepository(cwd, env);
  type("adopt", "--yes");
  // In a real project, an agent drafts these: `precedent annotate --with claude`.
  writeFileSync(join(cwd, "triggers.jsonl"), triggerLines());
  type("annotate", "--from", "triggers.jsonl");

  const asked = process.argv.slice(2).join(" ");
  for (const prompt of asked ? [asked] : [PROMPT, "Fix the typo in the footer"]) {
    print(`> You ask your agent: ${prompt}`);
    hook("user-prompt-submit", { prompt });
  }
  if (!asked) {
    for (const command of COMMANDS) {
      print(`> The agent tries: ${command}`);
      hook("pre-tool-use", { tool_name: "Bash", tool_input: { command } });
    }
    print('Try a prompt of your own: npm run demo -- "Hold seats with Redis locks"');
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
