import { relative, sep } from "node:path";
import type { ToolContext } from "../../core/tools/context.ts";
import { type Finding, nameOf } from "../../record/discovery/finding.ts";
import { namedIn } from "../../record/discovery/matching.ts";
import { shortNameOf } from "../../record/discovery/names.ts";
import { knownFindings, worthTelling } from "../../record/discovery/reminders.ts";
import { reminderText } from "../../record/discovery/text.ts";
import type { Act } from "../hosts/hook-protocol.ts";
import type { Hit, Note } from "./hook.ts";

const MAX_NOTES = 3;

/** What history says of the packages and versions that an act brings back. It never stops the act. */
export async function historyNotes(act: Act, context: ToolContext): Promise<Note[]> {
  const findings = act.kind === "read" ? [] : await knownFindings(context);
  if (findings.length === 0) return [];
  const repeats = act.kind === "plan" ? await plannedIn(act.text, findings) : await repeatedBy(act, findings, context);
  const evidence = act.kind === "plan" ? "plan" : "use";
  return (await worthTelling(context, repeats)).slice(0, MAX_NOTES).map((finding) => historyNoteOf(finding, evidence));
}

/** Those that a plan names, unless it only speaks of a package and does not take it up. */
async function plannedIn(plan: string, findings: Finding[]): Promise<Finding[]> {
  const named = namedIn(findings, plan);
  if (named.length === 0) return [];
  const { mentionsIn } = await import("./guard/plan.ts");
  const isTakenUp = (name: string): boolean => {
    const lookUp = (words: string) =>
      [name.toLowerCase(), shortNameOf(name)].includes(words.toLowerCase())
        ? { key: name, isUnmistakable: true }
        : undefined;
    return mentionsIn(plan, lookUp).some(({ isSure }) => isSure);
  };
  return named.filter(
    (finding) => finding.kind === "reverted" || finding.kind === "rolled_back" || isTakenUp(finding.name),
  );
}

async function repeatedBy(act: Act, findings: Finding[], context: ToolContext): Promise<Finding[]> {
  const [{ repeatsIn }, { textsOf }, { wholeFile }, { isManifest }] = await Promise.all([
    import("../../record/review/repeats.ts"),
    import("./guard/edits.ts"),
    import("../../record/review/uses.ts"),
    import("../../record/dependencies/manifests.ts"),
  ]);
  const within = (path: string): string => relative(context.call.checkout?.git?.root ?? "", path).replaceAll(sep, "/");
  const edits =
    act.kind === "edit"
      ? act.files.filter(({ path }) => isManifest(within(path)) && !within(path).startsWith("../"))
      : [];
  const revisions = edits
    .flatMap((edit) => textsOf(edit) ?? [])
    .map(({ path, before, after }) => ({ path: within(path), before: wholeFile(before), after: wholeFile(after) }));
  return repeatsIn(findings, revisions, act.kind === "command" ? act.command : "");
}

/** A prompt's note does not use up the act's, which comes when it matters most. */
export function historyNoteOf(finding: Finding, evidence: Hit["evidence"]): Note {
  return {
    key: `history ${evidence} ${finding.id}`,
    text: reminderText(finding),
    hit: { subject: finding.id, evidence, matched: [nameOf(finding)?.toLowerCase() ?? "revert"] },
  };
}
