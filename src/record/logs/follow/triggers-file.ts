import type { Fields, FieldValue } from "../../../lib/front-matter.ts";
import { splitFrontMatter } from "../../../lib/markdown.ts";
import { editKeepingStyle } from "../../../lib/text-file.ts";
import { CONFIDENCES, DECISION_TYPES, type Decision, REVERSIBILITIES } from "../../decisions/decision.ts";

/** What we were told about an ADR and its log has no place for. It is kept with the triggers. */
export type Remarks = Partial<
  Pick<Decision, "confidence" | "decisionType" | "reversibility" | "statusReason" | "resolves">
>;

/** The file has the keys that a decision of ours has in its front matter, so the same code reads and edits both. */
export function asFrontMatter(yaml: string): string {
  return `---\n${yaml.replace(/^---\n|^(?:---|\.\.\.)\s*$/gm, "").replace(/(?<=[^\n])$/, "\n")}---\n`;
}

export function editTriggersFile(original: string, edit: (frontMatter: string) => string): string {
  return editKeepingStyle(original, (yaml) => splitFrontMatter(edit(asFrontMatter(yaml))).yaml);
}

export function remarksIn(fields: Fields): Remarks {
  const choice = <Choice>(key: string, choices: readonly Choice[]) => choices.find((one) => one === fields.text(key));
  return {
    confidence: choice("confidence", CONFIDENCES),
    decisionType: choice("decision_type", DECISION_TYPES),
    reversibility: choice("reversibility", REVERSIBILITIES),
    statusReason: fields.text("status_reason"),
    resolves: fields.list("resolves_questions"),
  };
}

/** Only those that are given. */
export function remarkFields(remarks: Remarks): Record<string, FieldValue> {
  const fields = {
    confidence: remarks.confidence,
    decision_type: remarks.decisionType,
    reversibility: remarks.reversibility,
    status_reason: remarks.statusReason,
    resolves_questions: remarks.resolves,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value?.length));
}
