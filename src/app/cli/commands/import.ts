import { relative, resolve } from "node:path";
import * as v from "valibot";
import { defaultRepo } from "../../../core/projects/create.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { type ImportReport, needsAttention, reportText } from "../../../record/importers/report.ts";
import type { LocalSession, Place } from "../../../record/session/local-session.ts";
import { type CommandResult, defineCommand } from "../command.ts";
import { printError } from "../terminal.ts";

const OPERATION = "import";

export default defineCommand({
  description:
    "Bring in an ADR log, a Memory Bank, OpenSpec specs or a Nauro project, and leave the original as it is. Run it again to pick up changes.",
  input: v.object({
    adr: v.optional(described(v.string(), "A folder of architecture decision records, or a file that holds many")),
    memory_bank: v.optional(described(v.string(), "A Memory Bank folder")),
    openspec: v.optional(described(v.string(), "An openspec folder, with its specs and changes")),
    nauro: v.optional(described(v.string(), "A Nauro project's folder; it needs a new or still empty project")),
    dry_run: flag("Report what would happen, and write nothing"),
    prefer: v.optional(described(v.picklist(["source", "record"]), "Which side wins where both have changed")),
  }),
  examples: [
    "--adr docs/adr",
    "--adr docs/adr --dry-run",
    "--memory-bank memory-bank",
    "--openspec openspec",
    "--nauro ~/.nauro/projects/<id>",
  ],
  async run(input, session) {
    const { adr, memory_bank: bank, openspec, nauro, dry_run: dryRun, prefer } = input;
    if (!adr && !bank && !openspec && !nauro) throw await nothingNamed(session.cwd);
    if (nauro && (adr || bank || openspec)) throw new UsageError("Import the Nauro project first, by itself.");
    if (nauro) return takeOver(resolve(session.cwd, nauro), input as Place, session, dryRun);

    const report = await session.inProject(OPERATION, input as Place, async (context) => {
      const importers = [
        [adr, async () => (await import("../../../record/importers/import-adrs.ts")).importAdrs],
        [
          bank,
          async () => (await import("../../../record/importers/memory-bank/import-memory-bank.ts")).importMemoryBank,
        ],
        [openspec, async () => (await import("../../../record/importers/openspec/import-openspec.ts")).importOpenSpec],
      ] as const;
      const reports: ImportReport[] = [];
      for (const [folder, load] of importers) {
        if (folder) reports.push(await (await load())(context, resolve(session.cwd, folder), { dryRun, prefer }));
      }
      // Indexed now, so that the first check or hook does not have to.
      await context.collection(DECISIONS);
      return { items: reports.flatMap(({ items }) => items), notes: reports.flatMap(({ notes }) => notes) };
    });
    return resultOf(report, dryRun);
  },
});

async function takeOver(folder: string, place: Place, session: LocalSession, dryRun = false): Promise<CommandResult> {
  const { importNauro } = await import("../../../record/importers/nauro/import-nauro.ts");
  const { updateAgentsFiles } = await import("../../../record/context/agents-file.ts");
  const holder = await session.locate(place).then(
    ({ project, checkout }) => project.isInRepo && (checkout?.root ?? project.repos[0]),
    () => undefined,
  );
  const { project: imported, ...report } = await importNauro(folder, {
    home: session.home,
    cwd: resolve(session.cwd, String(place.cwd ?? "")),
    cause: session.causeOf(OPERATION),
    project: (place.project ?? place.project_id) as string | undefined,
    dryRun,
  });
  // It arrives under the home folder, where its history stays.
  const project = holder && !dryRun ? await (await import("../in-repo.ts")).keepInRepo(session, holder) : imported;
  if (!dryRun) {
    await session.inProject(OPERATION, { project: project.id }, async (context) => {
      await context.collection(DECISIONS);
      await updateAgentsFiles(context, project.repos, true);
      for (const warning of context.warnings) printError(`Warning: ${warning}`);
    });
  }
  const { id, name, repos } = project;
  const lines = [
    `Project:     ${name} (${id})`,
    `Record:      ${project.folder}`,
    ...repos.map((repo) => `Repository:  ${repo}`),
    ...(repos.length === 0 ? [`Next:        precedent init ${id} --add-repo <repository>`] : []),
  ];
  const { text, json, failed } = resultOf(report, dryRun);
  const where = { id, name, store_path: project.folder, repo_paths: repos };
  return { text: `${lines.join("\n")}\n\n${text}`, json: { project: where, ...json }, failed };
}

function resultOf(report: ImportReport, dryRun = false) {
  return {
    text: `${reportText(report)}${dryRun ? "\n\nThis was a dry run: nothing was written." : ""}`,
    json: { dry_run: dryRun, ...report },
    failed: report.items.some(needsAttention),
  };
}

async function nothingNamed(cwd: string): Promise<UsageError> {
  const { findImports } = await import("../../../record/importers/find-imports.ts");
  const found = findImports(defaultRepo(cwd)).map(
    ({ kind, folder }) => `--${kind} ${kind === "nauro" ? folder : relative(cwd, folder) || "."}`,
  );
  return new UsageError("Name what to import with --adr, --memory-bank, --openspec or --nauro.", {
    guidance: found.length > 0 ? `Found here: ${found.join(", ")}.` : undefined,
  });
}
