import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { ToolContext } from "../../../core/tools/context.ts";
import { hasCode, messageOf, PrecedentError } from "../../../lib/errors.ts";
import { shortHash } from "../../../lib/hash.ts";
import { editChange, findChange } from "../../specs/changes.ts";
import { SPECS } from "../../specs/kind.ts";
import { idOf, LABELS, pathOf, storedKey } from "../../specs/specs.ts";
import { type Current, currentText, reviseText } from "../../specs/texts.ts";
import { commitImport, type Merge } from "../merge-log.ts";
import type { ImportOptions, ImportReport, ImportStatus } from "../report.ts";
import { filesUnder, readSource, sourceFolder } from "../source-files.ts";
import { type Placed, placeFiles } from "./layout.ts";

/** Brings in the living specs and the changes of an `openspec` folder, or of the repository that holds one. */
export async function importOpenSpec(
  context: ToolContext,
  folder: string,
  options: ImportOptions,
): Promise<ImportReport> {
  const root = sourceFolder(existsSync(join(folder, "openspec")) ? join(folder, "openspec") : folder);
  const files = placeFiles(filesUnder(root));
  if (!files.some(({ key }) => key)) {
    throw new PrecedentError("nothing_to_import", `${root} holds no OpenSpec specs or changes.`, {
      guidance: "Give the folder that has specs/<capability>/spec.md or changes/<name>/proposal.md.",
    });
  }
  const report: ImportReport = { items: [], notes: [] };
  return commitImport({ context, report, ...options }, (merge) => mergeFiles(root, files, merge));
}

async function mergeFiles(root: string, files: Placed[], { context, draft, report, prefer }: Merge): Promise<void> {
  const specs = await context.collection(SPECS);
  const archived = new Set<string>();
  const taken = new Set<string>();
  for (const { source, key: given, isArchived } of files) {
    const key = given && storedKey(specs, given);
    if (!key || taken.has(pathOf(key))) {
      const detail = key
        ? `Another file is ${idOf(key)} too.`
        : "It is neither a spec nor a known artifact of a change.";
      report.items.push({ source, outcome: key ? "failed" : "skipped", detail });
      continue;
    }
    taken.add(pathOf(key));
    const text = readSource(root, source, report);
    if (text === undefined) continue;
    try {
      const current = await currentText(context, specs, key);
      const outcome = outcomeOf(current, text, prefer);
      const content = outcome === "added" || outcome === "updated" ? text : current.parsed?.content;
      if (outcome !== "conflict" && content !== undefined) {
        reviseText(context, draft, current, content, {
          imported: shortHash(text),
          source: placeOf(context, root, source),
        });
      }
      if (isArchived && key.type === "artifact") archived.add(key.change);
      report.items.push({ source, outcome, detail: idOf(key) });
    } catch (error) {
      if (!hasCode(error, "unreadable")) throw error;
      report.items.push({ source, outcome: "failed", detail: messageOf(error) });
    }
  }
  for (const name of archived) {
    const change = findChange(specs, name) ?? { path: pathOf({ type: "change", change: name }), status: "active" };
    if (change.status === "active") await editChange(context, draft, change, { status: "archived", phase: "archive" });
  }
  // OpenSpec deletes the spec of a capability that it retires.
  const home = placeOf(context, root, "specs");
  for (const spec of specs.find(LABELS.type("living"))) {
    if (spec.type === "living" && home && spec.source?.startsWith(`${home}/`) && !taken.has(pathOf(spec)))
      report.items.push({ source: `specs${spec.source.slice(home.length)}`, outcome: "gone", detail: spec.path });
  }
}

/** The record's `imported` field tells which side has changed since the last import. */
function outcomeOf({ parsed }: Current, text: string, prefer: ImportOptions["prefer"]): ImportStatus {
  if (!parsed) return "added";
  const imported = parsed.fields.text("imported");
  if (parsed.content === text || imported === shortHash(text)) return "unchanged";
  if (imported === shortHash(parsed.content) || prefer === "source") return "updated";
  return prefer === "record" ? "unchanged" : "conflict";
}

/** From the checkout's root. A path outside it would mean nothing to a teammate. */
function placeOf({ call }: ToolContext, root: string, source: string): string | undefined {
  const path = call.checkout && relative(call.checkout.root, join(root, source)).replaceAll("\\", "/");
  return path?.startsWith("../") ? undefined : path;
}
