// @module-tag soak
import { join } from "node:path";
import { expect, test } from "vitest";
import { share, skillOf } from "./support/harnesses.ts";
import { NO_LIMITS, startHub } from "./support/hub.ts";
import { signedIn } from "./support/replicas.ts";
import { readTree, writeTree } from "./support/tree.ts";

test.each([
  ["install", "finished"],
  ["upgrade", "given up"],
])("an %s that is killed at any point can be %s, and uninstalls cleanly", { timeout: 240_000 }, async (kind, then) => {
  const hub = await startHub({ env: NO_LIMITS });
  const ben = signedIn(hub.url, await hub.member("ben"));
  await share(hub.admin, "notes", skillOf({ "SKILL.md": "One.", "old.md": "Old." }), "1");
  await share(hub.admin, "notes", skillOf({ "SKILL.md": "Two.", "new.md": "New." }), "2");
  const folder = join(ben.repo, ".claude/skills/notes");
  writeTree(folder, { "SKILL.md": "Mine." });
  const install = (version) => ["harness", "install", "notes", version, "--overwrite-confirmed"];
  const files = () => Object.fromEntries(Object.entries(readTree(folder)).filter(([name]) => !/\.\d+$/.test(name)));
  const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, "support/die-at.cjs"))}`;

  let step = 1;
  for (; ; step++) {
    if (kind === "upgrade") ben.run(install("1"));
    if (ben.attempt(install("2"), { env: { DIE_AT: String(step), NODE_OPTIONS } }).status === 0) break;
    if (then === "finished") {
      ben.run(install("2"));
      expect(files()).toEqual({ "SKILL.md": "Two.", "new.md": "New." });
    }
    ben.run(["harness", "uninstall", "notes"]);
    expect(files(), `killed at step ${step}`).toEqual({ "SKILL.md": "Mine." });
  }
  expect(step).toBeGreaterThan(4);
});
