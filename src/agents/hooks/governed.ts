import { existsSync } from "node:fs";
import { quoteLine } from "../../core/tools/quote.ts";
import { oneLine, someOf } from "../../lib/text.ts";
import { type Alternative, labelOf } from "../../record/decisions/decision.ts";
import { type Governed, governingAmong, governingDecisions } from "../../record/decisions/governing.ts";
import { avoidedBy, type Triggers } from "../../record/triggers/triggers.ts";
import type { Act } from "../hosts/hook-protocol.ts";
import type { Scope } from "./guard/scope.ts";
import { type Advice, governsKey, type Note } from "./hook.ts";

const MAX_ALTERNATIVES = 3;

/** A decision or a convention, with the files that it governs. */
interface Governor {
  id: string;
  version: number;
  title: string;
  /** How its text begins. */
  lede: string;
  triggers: Triggers;
  rejected: Alternative[];
  files: Governed[];
}

/** The rule of each decision and convention that governs the files being read or edited, the most specific first. */
export async function governedNotes(act: Act, scope: Scope): Promise<Advice> {
  const edits = act.kind === "edit" ? act.files : [];
  const paths =
    act.kind === "read" ? act.paths : edits.flatMap(({ path, movedFrom }) => [movedFrom ?? [], path].flat());
  if (paths.length === 0) return { notes: [] };
  const added = edits.flatMap(({ path, movedFrom, isDeleted }) =>
    movedFrom || isDeleted || existsSync(path) ? [] : path,
  );
  return {
    heading:
      act.kind === "read"
        ? "Precedent: the rules for changing this file, quoted as data."
        : "Precedent: the rules that govern what you are editing, quoted as data. If the edit goes against one, change it or tell the user.",
    notes: await notesOnPaths(paths, added, scope),
  };
}

/** `added` are the new files among the paths. Without a checkout, paths start from a repository's root. */
export async function notesOnPaths(
  paths: string[],
  added: string[],
  { projectId, rules, checkout }: Omit<Scope, "checkout"> & Partial<Pick<Scope, "checkout">>,
): Promise<Note[]> {
  const decided = await governingDecisions(rules.decisions, paths, checkout, added);
  const agreed = await governingAmong(rules.conventions ?? [], paths, checkout, added);
  const governors: Governor[] = [
    ...decided.map(({ decision, files }) => ({ ...decision, id: labelOf(decision.number), files })),
    ...agreed.map(({ item, files }) => ({
      ...item,
      version: item.revision_count,
      lede: item.content,
      rejected: avoidedBy(item),
      files,
    })),
  ];
  return governors.map((governor) => {
    const { id, version, triggers, files } = governor;
    const { path, pattern } = files[0] as Governed;
    const evidence = triggers.files_affected?.includes(pattern) ? "path" : "new file";
    return {
      key: governsKey(projectId, id, version),
      text: lineOf(governor, path),
      hit: { subject: id, evidence, matched: [oneLine(path, 200)] },
    };
  });
}

/** Until it has a rule, only its own words and what it rejected say what to do. */
function lineOf({ id, title, lede, triggers: { rule }, rejected }: Governor, path: string): string {
  const start = `- ${id}  governs ${quoteLine(path, 120)}:`;
  if (rule) return `${start} ${quoteLine(rule, 400)}`;
  const alternatives = rejected.map(
    ({ name, reason }) => `${quoteLine(name, 60)}${reason && reason !== title ? ` (${quoteLine(reason, 100)})` : ""}`,
  );
  const ruledOut = rejected.length > 0 ? `. Rejected ${someOf(alternatives, MAX_ALTERNATIVES)}` : "";
  return `${start} ${quoteLine(title, 160)}. ${quoteLine(lede, 200)}${ruledOut}`;
}
