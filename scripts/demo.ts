// Checks two approaches against the sample project, in a home folder that is thrown away afterwards.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { print } from "../src/app/cli/terminal.ts";

const APPROACHES = ["Publish ticket emails to Kafka and send them from a background job", "Fix the typo in the footer"];

const scratch = mkdtempSync(join(tmpdir(), "precedent-demo-"));
const cwd = join(scratch, "box-office");
const env = { ...process.env, PRECEDENT_HOME: join(scratch, "home") };
const precedent = (...args: string[]): string =>
  execFileSync(process.execPath, [resolve("dist/precedent.cjs"), ...args], { cwd, env, encoding: "utf8" });

try {
  mkdirSync(cwd);
  precedent("init", "--demo", "--add-repo", ".");
  const asked = process.argv.slice(2).join(" ");
  for (const approach of asked ? [asked] : APPROACHES) {
    print(`$ precedent check-decision ${JSON.stringify(approach)}`);
    print(precedent("check-decision", "--format", "text", "--", approach));
  }
  if (!asked) print('Try your own: npm run demo -- "Hold seats with Redis locks"');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
