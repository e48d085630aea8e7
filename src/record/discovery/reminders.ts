import type { ToolContext } from "../../core/tools/context.ts";
import { type DecisionSummary, LABELS } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { withoutDismissed } from "./dismissals.ts";
import type { Finding } from "./finding.ts";
import { namedIn } from "./matching.ts";
import { isNamedIn, shortNameOf } from "./names.ts";
import { indexFolderOf, storedFindings } from "./stored-findings.ts";

const MAX_NAMED = 3;

/** The findings as they were last read, without asking git. */
export async function knownFindings(context: ToolContext): Promise<Finding[]> {
  const { checkout, machine } = context.call;
  return (checkout?.git && machine && storedFindings(indexFolderOf(machine.cacheFolder, checkout.git))?.findings) || [];
}

export async function findingsNamedIn(context: ToolContext, text: string): Promise<Finding[]> {
  return (await worthTelling(context, namedIn(await knownFindings(context), text))).slice(0, MAX_NAMED);
}

/** Without those that the team has dismissed, or has since decided on. */
export async function worthTelling<One extends Finding>(context: ToolContext, findings: One[]): Promise<One[]> {
  if (findings.length === 0) return findings;
  const decisions = (await context.collection(DECISIONS)).find(LABELS.status("active"));
  const standing = await withoutDismissed(context.store, findings);
  return standing.filter((finding) => !decisions.some((decision) => isAbout(decision, finding)));
}

function isAbout({ title, rejected }: DecisionSummary, finding: Finding): boolean {
  const texts = [title, ...rejected.map(({ name }) => name)];
  // The guard goes by names and not versions, so only a decision to make the upgrade after all silences a rollback.
  if (finding.kind === "rolled_back")
    return namedIn([finding], title).length > 0 && !rejected.some(({ name }) => isNamedIn(name, finding.name));
  if (finding.kind === "reverted") return texts.some((text) => text.includes(finding.change));
  const isSame = (text: string): boolean => text.toLowerCase() === shortNameOf(finding.name) || text === finding.name;
  return texts.some((text) => isSame(text) || isNamedIn(text, finding.name));
}
