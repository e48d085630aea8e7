import { existsSync } from "node:fs";
import * as v from "valibot";
import { diagnoseHosts } from "../../../agents/hosts/diagnose.ts";
import { plural } from "../../../lib/text.ts";
import { examineRecord, type Finding, findingText } from "../../../record/context/examine.ts";
import { coverageOf, coverageText } from "../../../record/decisions/coverage.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { driftingImports } from "../../../record/importers/switch-to-following.ts";
import { examineLogs, followedLogsOf } from "../../../record/logs/follow/examine.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description:
    "Look for what is wrong with the record and its set-up, and say how to mend it. For an exit code, use `validate`.",
  input: v.object({}),
  examples: [""],
  operation: "doctor",
  async run(_input, context, { project, checkout }, { home, cwd }) {
    const gone = project.repos.filter((repo) => !existsSync(repo));
    // The record goes first, so that the hooks find its index up to date.
    const inRecord = await examineRecord(context);
    const hosts = await diagnoseHosts(home, checkout?.root ?? project.repos.find((repo) => existsSync(repo)), cwd);
    const findings: Finding[] = [
      ...inRecord,
      ...(await examineLogs(context)),
      ...(checkout ? await driftingImports(context, checkout.root) : []),
      ...gone.map((path) => ({
        code: "missing_repo",
        path,
        message: "This repository is gone. Run `precedent reconnect` where it is now.",
      })),
      ...hosts.findings,
    ];
    const passed = [...hosts.passed, ...(await followedLogsOf(context)).map(({ text }) => `Following ${text}.`)];
    const coverage = coverageOf(await context.collection(DECISIONS));
    const verdict = [
      `${findings.length === 0 ? "No problems" : plural(findings.length, "problem")} found.`,
      ...(inRecord.length > 0 ? [`The record is in ${project.folder}`] : []),
    ].join(" ");
    return {
      text: [...passed, ...findings.map(findingText), verdict, coverageText(coverage)].join("\n"),
      json: { findings, passed, coverage },
    };
  },
});
