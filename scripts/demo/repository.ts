import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDecision } from "../../src/library.ts";

const DECISIONS = "assets/demo/decisions";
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
  cpSync(DECISIONS, join(folder, "docs/adr"), { recursive: true });
  git("init", "--quiet", "--initial-branch=main");
  for (const { date, message, dependencies } of HISTORY) {
    writeFileSync(join(folder, "package.json"), `${JSON.stringify({ dependencies }, null, 2)}\n`);
    git("add", "--all");
    git("commit", "--quiet", `--date=${date}T12:00:00`, "--message", message);
  }
}

/** The sample decisions' triggers, as `annotate --from` reads them. A followed log keeps them apart from its ADRs. */
export const triggerLines = (): string =>
  readdirSync(DECISIONS)
    .map((name) => parseDecision(name, readFileSync(join(DECISIONS, name), "utf8")))
    .filter(({ fields }) => fields.text("rule"))
    .map(({ number, fields }) =>
      JSON.stringify({ decision: number, rule: fields.text("rule"), applies_when: fields.list("applies_when") }),
    )
    .join("\n");
