import { clip, oneLine } from "../../lib/text.ts";
import { type Decisions, LABELS } from "../decisions/decisions.ts";
import type { NewDecision } from "../decisions/propose.ts";
import type { Triggers } from "../triggers/triggers.ts";
import type { Finding } from "./finding.ts";
import { shortNameOf } from "./names.ts";

const NO_REASON = "Reason not recorded.";

/** The decision that one commit's findings amount to. It gives no reason but `reason`, or the author's own words. */
export function decisionFrom(findings: Finding[], reason: string | undefined): NewDecision {
  const first = findings[0] as Finding;
  const { commit, date, subject, body, pull_request: pullRequest } = first;
  const why = (finding: Finding): string =>
    reason || (finding.kind === "rejected" && finding.reason) || body || NO_REASON;
  const drafts = findings.map(draftOf);
  const title = clip(drafts.map((draft) => draft.title).join(". "), 200);
  const source = `Source: commit ${commit.slice(0, 12)} of ${date}${pullRequest ? `, pull request #${pullRequest}` : ""}.`;
  return {
    title,
    rationale: [why(first), source, `> ${subject}${reason && body ? `\n>\n> ${body}` : ""}`].join("\n\n"),
    rejected: findings.map((finding, place) => ({ name: drafts[place]?.option ?? "", reason: why(finding) })),
    triggers: { rule: `${title}.`, applies_when: drafts.flatMap((draft) => draft.applies_when ?? []).slice(0, 7) },
  };
}

/** Finds the decision, in force or proposed, that already rules out what a finding is about. */
export function deciderOf(decisions: Decisions): (finding: Finding) => number | undefined {
  const standing = [...decisions.find(LABELS.status("proposed")), ...decisions.find(LABELS.status("active"))];
  const keyOf = (option: string): string => oneLine(option, 300).toLowerCase();
  const byOption = new Map(
    standing.flatMap(({ number, rejected }) => rejected.map(({ name }) => [keyOf(name), number])),
  );
  return (finding) => byOption.get(keyOf(draftOf(finding).option));
}

function draftOf(finding: Finding): { title: string; option: string } & Pick<Triggers, "applies_when"> {
  if (finding.kind === "reverted")
    return { title: `Do not bring back "${finding.change}"`, option: finding.change, applies_when: [finding.change] };
  const { name } = finding;
  const called = finding.kind === "rejected" ? name : shortNameOf(name);
  if (finding.kind === "rolled_back") {
    // Not the bare name, which would rule out the version in use too.
    const option = `Upgrading ${name} to ${finding.from}`;
    return {
      title: `Keep ${name} below ${finding.from}`,
      option,
      applies_when: [`upgrade ${called}`, `move to ${called} ${finding.from}`],
    };
  }
  const successor = finding.kind === "removed" && finding.replaced_by;
  const title = successor ? `Use ${successor}, not ${name}` : `Do not use ${name}`;
  return { title, option: name, applies_when: [`add ${called}`, `bring back ${called}`] };
}
