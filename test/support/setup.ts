import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, vi } from "vitest";

// Code under test that asks for the home folder must never get the real one.
const home = mkdtempSync(join(tmpdir(), "precedent-home-"));
process.env.HOME = home;
process.env.USERPROFILE = home;
for (const name of ["PRECEDENT_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR", "NAURO_HOME"]) delete process.env[name];
afterAll(() => rmSync(home, { recursive: true, force: true }));

// Files take turns in one process, so that libraries load once. Our own modules start afresh for each.
vi.resetModules();
afterAll(() => {
  vi.unstubAllEnvs();
});
