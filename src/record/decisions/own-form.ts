import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { editFrontMatter, readFrontMatter } from "../../lib/front-matter.ts";
import { shortHash } from "../../lib/hash.ts";
import { normalized } from "../../lib/text-file.ts";
import { type Annotation, withAnnotation } from "../triggers/annotation.ts";
import { hasTriggers, type Triggers } from "../triggers/triggers.ts";
import { labelOf, numberOfPath, type Status } from "./decision.ts";
import { type DecisionSummary, type Decisions, LABELS, numbersCitedIn } from "./decisions.ts";
import type { DecisionForm, DecisionText, Placed, Revision, Unplaced } from "./form.ts";
import { textDigestOf } from "./indexing.ts";
import { DECISIONS } from "./kind.ts";
import { numberOfPin, only, pinOf } from "./links.ts";
import { nextUnusedNumber } from "./numbers.ts";
import { layoutOf, parseDecision } from "./parse.ts";
import { formatDecision, pathOf, withContent, withStatus, withSuccessor, withUpdate } from "./write.ts";

/** Our own files in the record. Triggers are in their front matter, and so go along through a sync or a merge. */
export class OwnForm implements DecisionForm {
  readonly #context: ToolContext;

  constructor(context: ToolContext) {
    this.#context = context;
  }

  async read({ path, number, supersedes, supersededBy, amends, status }: DecisionSummary): Promise<DecisionText> {
    const text = (await this.#context.store.read(path)) ?? "";
    const { fields, prose: _prose, faults: _faults, ...decision } = parseDecision(path, text);
    // Beside a followed log, its number and links are not those in its file.
    const standing = { number, supersedes, supersededBy, amends, status };
    const parts = { ...decision, ...standing, ...otherSectionsOf(text), reviewedBy: fields.text("reviewed_by") };
    return { text, revision: shortHash(text), parts };
  }

  async add(draft: Draft, { changes, triggers, ...given }: Unplaced): Promise<Placed> {
    const context = this.#context;
    const decisions = await context.collection(DECISIONS);
    const decision = {
      ...given,
      confidence: given.confidence ?? "medium",
      ...(changes && { [changes.how]: changes.target.number }),
      number: await nextUnusedNumber(context, decisions),
      files: triggers.files_affected ?? [],
      refersTo: context.call.isInRepo ? pinsFor(decisions, given, changes?.target) : undefined,
    };
    const path = pathOf(decision);
    draft.write(path, withFirstTriggers(path, formatDecision(decision), triggers));
    return { number: decision.number, path };
  }

  setStatus(draft: Draft, decision: Placed, status: Status, reason?: string): Promise<void> {
    const fields = status === "active" ? { resolves_questions: undefined } : { status_reason: reason };
    return this.edit(draft, decision, (file) =>
      withStatus(file, status, { reviewed_by: this.#context.author, ...fields }),
    );
  }

  supersede(draft: Draft, decision: Placed, { path, number, inLog }: Placed): Promise<void> {
    // An ADR is on some branches only, so its predecessor keeps its status for the others.
    return this.edit(draft, decision, (file) =>
      inLog ? editFrontMatter(file, { superseded_by_adr: path }) : withSuccessor(file, numberOfPath(path) ?? number),
    );
  }

  amend(draft: Draft, decision: DecisionSummary, text: string): Promise<void> {
    const update = { version: decision.version + 1, date: this.#context.today, text };
    return this.edit(draft, decision, (file) => withUpdate(withTextNoted(decision.path, file), update));
  }

  revise(draft: Draft, proposal: DecisionSummary, revision: Revision): Promise<void> {
    return this.edit(draft, proposal, (file) => {
      const current = parseDecision(proposal.path, file);
      const { title = current.title, rationale = current.rationale, rejected = current.rejected } = revision;
      const fields = Object.entries({
        confidence: revision.confidence,
        decision_type: revision.decisionType,
        reversibility: revision.reversibility,
        ...Object.fromEntries((revision.unset ?? []).map((key) => [key, null])),
      }).filter(([, value]) => value !== undefined);
      const content = { number: current.number, title, rationale, rejected };
      return withContent(editFrontMatter(file, Object.fromEntries(fields)), content);
    });
  }

  async retarget(draft: Draft, proposal: DecisionSummary, target: DecisionSummary | undefined): Promise<void> {
    if (target?.inLog) {
      throw new Refusal(
        "invalid_argument",
        `${labelOf(target.number)} is an ADR, and this proposal is not in its log.`,
        {
          guidance: "Reject the proposal, and propose it again.",
        },
      );
    }
    const before = proposal.amends ?? proposal.supersedes;
    const pins = (proposal.refersTo ?? []).filter((pin) => ![before, target?.number].includes(numberOfPin(pin)));
    if (target && this.#context.call.isInRepo) pins.unshift(pinOf(target));
    const link = { [proposal.amends === undefined ? "supersedes" : "amends"]: target?.number.toString() ?? null };
    await this.edit(draft, proposal, (file) =>
      editFrontMatter(file, { ...link, refers_to: pins.length > 0 ? pins : undefined }),
    );
  }

  async annotate(
    draft: Draft,
    decision: Placed,
    change: (current: Annotation, digest: string) => Annotation,
  ): Promise<boolean> {
    const { path } = decision;
    const file = await this.#current(draft, decision);
    const edited = withAnnotation(file, (current) => change(current, textDigestOf(parseDecision(path, file))));
    if (edited !== file) draft.write(path, edited);
    return edited !== file;
  }

  async edit(draft: Draft, decision: Placed, edit: (text: string) => string): Promise<void> {
    draft.write(decision.path, edit(await this.#current(draft, decision)));
  }

  async #current(draft: Draft, { path }: Placed): Promise<string> {
    const text = draft.writes.get(path) ?? (await this.#context.store.read(path));
    if (text === undefined) throw new Refusal("not_found", `${path} was removed a moment ago.`);
    return text;
  }
}

/** Triggers that do not say which text they are for get this one's digest, so that a change to it flags them. */
export function withTextNoted(path: string, file: string): string {
  return withAnnotation(file, (current) => ({
    ...current,
    writtenFor: current.writtenFor ?? textDigestOf(parseDecision(path, file)),
  }));
}

/** With paths alone, the file has no key that Nauro would not write. `amend` notes their text when it changes. */
function withFirstTriggers(path: string, file: string, triggers: Triggers): string {
  if (!hasTriggers({ ...triggers, files_affected: undefined })) return file;
  return withAnnotation(file, () => ({ triggers, writtenFor: textDigestOf(parseDecision(path, file)) }));
}

/** Another branch may give the same numbers to other decisions, so a new one notes which it means. */
function pinsFor(
  decisions: Decisions,
  { title, rationale, rejected }: Pick<Unplaced, "title" | "rationale" | "rejected">,
  target?: DecisionSummary,
): string[] {
  const words = [title, rationale, ...rejected.flatMap(({ name, reason }) => [name, reason])].join("\n");
  const cited = numbersCitedIn(words)
    .filter((number) => number !== target?.number)
    .flatMap((number) => only(decisions.find(LABELS.number(number))) ?? []);
  return [target ?? [], cited].flat().map(pinOf);
}

/** What a file written by hand holds before its rationale and after its rejected alternatives. */
function otherSectionsOf(file: string): { preface: string; appendix: string } {
  const { body } = readFrontMatter(normalized(file));
  const { title, rationale, rejected, headings } = layoutOf(body);
  const opening = headings.find((heading) => heading !== title && heading.end === rationale[0]);
  return {
    preface: opening ? body.slice(title?.end ?? 0, opening.start).trim() : "",
    appendix: body.slice(Math.max(rationale[1], rejected?.[1] ?? 0)).trim(),
  };
}
