import { relative, sep } from "node:path";
import type { ToolContext } from "../../core/tools/context.ts";
import { type Finding, nameOf } from "../../record/discovery/finding.ts";
import { knownFindings, worthTelling } from "../../record/discovery/reminders.ts";
import { reminderText } from "../../record/discovery/text.ts";
import type { Act } from "../hosts/hook-protocol.ts";
import type { Hit, Note } from "./hook.ts";

const MAX_NOTES = 3;

/** What history says of the packages and versions that an act brings back. It never stops the act. */
export async function historyNotes(act: Act, context: ToolContext): Promise<Note[]> {
  const findings = act.kind === "command" || act.kind === "edit" ? await knownFindings(context) : [];
  if (findings.length === 0) return [];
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
  const repeats = await repeatsIn(findings, revisions, act.kind === "command" ? act.command : "");
  return (await worthTelling(context, repeats)).slice(0, MAX_NOTES).map((finding) => noteOf(finding, "use"));
}

/** A prompt's note does not use up the act's, which comes when it matters most. */
export function noteOf(finding: Finding, evidence: Hit["evidence"]): Note {
  return {
    key: `history ${evidence} ${finding.id}`,
    text: reminderText(finding),
    hit: { subject: finding.id, evidence, matched: [nameOf(finding)?.toLowerCase() ?? "revert"] },
  };
}
