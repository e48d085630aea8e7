import { type FieldValue, readFrontMatter } from "../../../lib/front-matter.ts";
import { splitFrontMatter } from "../../../lib/markdown.ts";
import { editKeepingStyle } from "../../../lib/text-file.ts";
import { CONFIDENCES, DECISION_TYPES, type Decision, REVERSIBILITIES } from "../../decisions/decision.ts";
import { FieldReader } from "../../decisions/parse.ts";
import { type Annotation, annotationIn } from "../../triggers/annotation.ts";
import { triggerFaults } from "../../triggers/faults.ts";

/** What we were told about an ADR and its log has no place for. It is kept with the triggers. */
export type Remarks = Partial<
  Pick<Decision, "confidence" | "decisionType" | "reversibility" | "statusReason" | "resolves">
>;

/** The file has the keys that a decision of ours has in its front matter, so the same code reads and edits both. */
function asFrontMatter(yaml: string): string {
  return `---\n${yaml.replace(/^---\n|^(?:---|\.\.\.)\s*$/gm, "").replace(/(?<=[^\n])$/, "\n")}---\n`;
}

export function editTriggersFile(original: string, edit: (frontMatter: string) => string): string {
  return editKeepingStyle(original, (yaml) => splitFrontMatter(edit(asFrontMatter(yaml))).yaml);
}

/** `problem` names what was left out. The rest still counts. */
export function readTriggersFile(yaml: string): { annotation: Annotation; remarks: Remarks; problem?: string } {
  const { fields } = readFrontMatter(asFrontMatter(yaml));
  const faults = triggerFaults(fields, Object.keys(everyRemarkField({})));
  const read = new FieldReader(fields, faults);
  const remarks = {
    confidence: read.choice("confidence", CONFIDENCES),
    decisionType: read.choice("decision_type", DECISION_TYPES),
    reversibility: read.choice("reversibility", REVERSIBILITIES),
    statusReason: fields.text("status_reason"),
    resolves: fields.list("resolves_questions"),
  };
  return { annotation: annotationIn(fields), remarks, problem: faults.join(" ") || undefined };
}

/** Only those that are given. */
export function remarkFields(remarks: Remarks): Record<string, FieldValue> {
  return Object.fromEntries(Object.entries(everyRemarkField(remarks)).filter(([, value]) => value?.length));
}

function everyRemarkField(remarks: Remarks): Record<string, string | string[] | undefined> {
  return {
    confidence: remarks.confidence,
    decision_type: remarks.decisionType,
    reversibility: remarks.reversibility,
    status_reason: remarks.statusReason,
    resolves_questions: remarks.resolves,
  };
}
