import { existsSync, statSync } from "node:fs";
import { join } from "node:path";

/** Codex cuts a longer file from the end, where our block is. */
const MAX_BYTES = 32 * 1024;

export function readsAgentsFile(repo: string): boolean {
  const size = statSync(join(repo, "AGENTS.md"), { throwIfNoEntry: false })?.size ?? 0;
  return size <= MAX_BYTES && !existsSync(join(repo, "AGENTS.override.md"));
}
