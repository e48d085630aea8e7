import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const HISTORY = [
  { date: "2025-02-03", message: "Start the box office", dependencies: { moment: "2.30.1", pg: "8.13.1" } },
  {
    date: "2025-06-12",
    message: "Replace moment with date-fns\n\nIt was a third of the bundle.",
    dependencies: { "date-fns": "4.1.0", pg: "8.13.1" },
  },
];

/** The sample project as a team has it before Precedent: ADRs in docs/adr, and a package that it gave up. */
export function makeRepository(folder: string, env: NodeJS.ProcessEnv): void {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Demo", "-c", "user.email=demo@example.com", ...args], { cwd: folder, env });
  cpSync("assets/demo/decisions", join(folder, "docs/adr"), { recursive: true });
  git("init", "--quiet", "--initial-branch=main");
  for (const { date, message, dependencies } of HISTORY) {
    writeFileSync(join(folder, "package.json"), `${JSON.stringify({ dependencies }, null, 2)}\n`);
    git("add", "--all");
    git("commit", "--quiet", `--date=${date}T12:00:00`, "--message", message);
  }
}
