import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ancestorsOf } from "../../../lib/git-checkout.ts";
import { separateInstructions } from "../../../record/context/agents-file.ts";

const OWN_FILES = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"];
const OTHER_PROVIDERS = ["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"];

/** Claude Code reads AGENTS.md only where it finds no file of its own, or CLAUDE.md imports it. In doubt, it does not. */
export function readsAgentsFile(repo: string, cwd: string): boolean {
  if (existsSync(join(repo, "CLAUDE.md"))) {
    const own = separateInstructions(repo, "CLAUDE.md");
    // From a subfolder the import lies outside the working folder, and needs the user's leave.
    return own === undefined || (cwd === repo && /^@(?:\.\/)?AGENTS\.md\s*$/m.test(own));
  }
  if (OTHER_PROVIDERS.some((name) => process.env[name])) return false;
  const usersOwn = join(homedir(), ".claude", "CLAUDE.md");
  const candidates = [...ancestorsOf(cwd)].flatMap((folder) => OWN_FILES.map((name) => join(folder, name)));
  return !candidates.some((file) => file !== usersOwn && existsSync(file));
}
