import { join, relative, sep } from "node:path";
import type { FollowedLog } from "../../../core/projects/pointer.ts";
import type { Draft } from "../../../core/store/store.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { Refusal } from "../../../lib/errors.ts";
import { editFrontMatter, type FieldValue } from "../../../lib/front-matter.ts";
import { oneLine } from "../../../lib/text.ts";
import { normalized, readTextFile } from "../../../lib/text-file.ts";
import type { DecisionSummary } from "../../decisions/decisions.ts";
import type { DecisionForm, DecisionText, Placed, Revision, Unplaced } from "../../decisions/form.ts";
import { textDigestOf } from "../../decisions/indexing.ts";
import { OwnForm } from "../../decisions/own-form.ts";
import { type Annotation, fieldsOf, withAnnotation } from "../../triggers/annotation.ts";
import { applied } from "../../triggers/triggers.ts";
import { arrivalOrderIn } from "../follow/arrival-order.ts";
import { storedReadings } from "../follow/catch-up.ts";
import { loggedIn } from "../follow/entries.ts";
import { adrTextOf, type Entry } from "../follow/entry.ts";
import type { EntryTable } from "../follow/entry-table.ts";
import { idsOf } from "../follow/ids.ts";
import type { FollowedPlace } from "../follow/source-files.ts";
import { isWithin, triggersFileOf } from "../follow/sources.ts";
import { editTriggersFile, remarkFields } from "../follow/triggers-file.ts";
import { cannotWrite, LogWriter } from "./log-writer.ts";
import type { PendingFiles } from "./pending-files.ts";

/** A call writes to one log at most, through any number of forms. */
const writers = new WeakMap<PendingFiles, LogWriter>();

/** A team's own ADRs. What their form has no place for, triggers above all, goes into a file beside the pointer. */
export class LogForm implements DecisionForm {
  readonly #context: ToolContext;
  readonly #place: FollowedPlace;
  readonly #table: EntryTable;
  readonly #filesOf: (draft: Draft) => PendingFiles;

  constructor(context: ToolContext, place: FollowedPlace, table: EntryTable, filesOf: (draft: Draft) => PendingFiles) {
    this.#context = context;
    this.#place = place;
    this.#table = table;
    this.#filesOf = filesOf;
  }

  async read(summary: DecisionSummary): Promise<DecisionText> {
    const entry = this.#entryOf(summary);
    const { file } = entry.adr.span;
    return adrTextOf(entry, normalized(readTextFile(join(this.#place.root, file), file) ?? ""), summary.files);
  }

  async add(draft: Draft, decision: Unplaced): Promise<Placed> {
    const { changes, title, rationale, rejected, status, date: today } = decision;
    const target = changes?.target;
    if (changes?.how === "amends") {
      const why = "While decisions need approval, a followed log has no place for an update to wait";
      throw cannotWrite(why, `Add this to ${oneLine(changes.target.path)} for review, or supersede it`, rationale);
    }
    const log = this.#logFor(decision);
    const writer = this.#writerOf(draft, log.path);
    const { adr, unfilled } = writer.add({
      ...{ title: oneLine(title), rationale: normalized(rationale).trim(), rejected, today },
      status: status === "proposed" ? status : "active",
      supersedes: target?.inLog && writer.current(target.path),
    });
    const logged = writer.adrs.map((one) => ({ adr: one, log }));
    const ids = idsOf(logged, arrivalOrderIn(this.#place.root, [log.path]));
    const number = [...ids].find(([{ path }]) => path === adr.path)?.[1] ?? 0;
    const placed = { number, path: adr.path, inLog: { log: log.path, id: adr.id } };

    // What was ruled out must hold even where the log's form does not show it as rejected.
    const read = new Set(adr.rejected.map(({ name }) => name.toLowerCase()));
    const unread = rejected.map(({ name }) => name).filter((name) => !read.has(name.toLowerCase()));
    const triggers = applied(decision.triggers, { avoid: [...(decision.triggers.avoid ?? []), ...unread] });
    this.#setFields(draft, placed, {
      ...fieldsOf({ triggers, writtenFor: textDigestOf(adr) }),
      ...remarkFields(decision),
    });
    if (target && !target.inLog) await new OwnForm(this.#context).supersede(draft, target, placed);
    const empty =
      unfilled.length > 0
        ? ` Its sections ${unfilled.map((name) => oneLine(name, 60)).join(", ")} are still empty.`
        : "";
    return { ...placed, remark: `It is in ${oneLine(adr.span.file)}, to be committed.${empty}` };
  }

  async setStatus(
    draft: Draft,
    decision: Placed,
    status: "active" | "rejected" | "retired",
    reason?: string,
  ): Promise<void> {
    this.#writerOf(draft, decision.inLog?.log).setStatus(decision.path, status);
    this.#setFields(draft, decision, { status_reason: reason, resolves_questions: undefined });
  }

  async supersede(draft: Draft, decision: Placed, successor: Placed): Promise<void> {
    const writer = this.#writerOf(draft, decision.inLog?.log);
    if (successor.inLog) writer.supersede(decision.path, successor.path);
    // The log cannot link to a decision outside the repository.
    else writer.setStatus(decision.path, "retired");
  }

  async amend(draft: Draft, decision: DecisionSummary, text: string): Promise<void> {
    await this.annotate(draft, decision, (current, digest) => ({
      ...current,
      writtenFor: current.writtenFor ?? digest,
    }));
    this.#writerOf(draft, decision.inLog?.log).append(decision.path, text, this.#context.today);
  }

  async revise(
    draft: Draft,
    proposal: DecisionSummary,
    { title, rationale, rejected, ...remarks }: Revision,
  ): Promise<void> {
    const { decision } = this.#entryOf(proposal);
    const changed = [
      title !== undefined && title !== decision.title && title,
      rationale !== undefined && rationale !== decision.rationale && rationale,
      ...(rejected ?? []).map(({ name, reason }) => `${name}: ${reason}`),
    ].filter(Boolean);
    if (changed.length > 0)
      throw cannotWrite(
        "An ADR's words are changed in its file",
        `Put this into ${oneLine(proposal.path)}`,
        changed.join("\n\n"),
      );
    this.#setFields(draft, proposal, remarkFields(remarks));
  }

  async retarget(_draft: Draft, { path }: DecisionSummary): Promise<void> {
    throw new Refusal("invalid_argument", "An ADR says in its own words which one it supersedes.", {
      guidance: `Change that in ${oneLine(path)}.`,
    });
  }

  async annotate(
    draft: Draft,
    decision: Placed,
    change: (current: Annotation, digest: string) => Annotation,
  ): Promise<boolean> {
    const digest = textDigestOf(this.#entryOf(decision).decision);
    return this.#editTriggers(draft, decision, (file) => withAnnotation(file, (current) => change(current, digest)));
  }

  #setFields(draft: Draft, decision: Placed, fields: Record<string, FieldValue>): void {
    this.#editTriggers(draft, decision, (file) => editFrontMatter(file, fields));
  }

  #editTriggers(draft: Draft, { path }: Placed, edit: (frontMatter: string) => string): boolean {
    const files = this.#filesOf(draft);
    const wanted = triggersFileOf(path);
    const stored = this.#table.entry(path);
    const file = (stored && (JSON.parse(stored) as Partial<Entry>).adr?.triggersFile) || wanted;
    const before = files.read(file);
    const after = editTriggersFile(before ?? "", edit);
    if (after === (before ?? "")) return false;
    // That of a renamed ADR takes its new name.
    if (file !== wanted) files.set(file, undefined);
    return files.set(wanted, after.trim() ? after : undefined);
  }

  /** That of the decision that it supersedes, or of the package that holds its paths or the caller, or the first. */
  #logFor({ changes, triggers }: Unplaced): FollowedLog {
    const { root, logs } = this.#place;
    const paths = [...(triggers.files_affected ?? []), ...(triggers.files_added ?? [])].filter(
      (path) => path[0] !== "!",
    );
    const cwd = relative(root, this.#context.call.checkout?.cwd ?? root).replaceAll(sep, "/");
    const nearest = (all: string[]): FollowedLog | undefined =>
      logs
        .filter((log) => log.package && all.length > 0 && all.every((path) => isWithin(log.package ?? "", path)))
        .sort((a, b) => (b.package?.length ?? 0) - (a.package?.length ?? 0))[0];
    const chosen =
      logs.find(({ path }) => path === changes?.target.inLog?.log) ??
      nearest(paths.length > 0 ? paths : [cwd]) ??
      logs.find((log) => !log.package) ??
      nearest([cwd]) ??
      (logs.length === 1 ? logs[0] : undefined);
    if (chosen) return chosen;
    throw new Refusal(
      "ambiguous_log",
      `Each of the followed logs is a package's: ${logs.map(({ path }) => oneLine(path)).join(", ")}.`,
      {
        guidance: "Give files_affected within one package, or that package's folder as cwd.",
      },
    );
  }

  #writerOf(draft: Draft, path: string | undefined): LogWriter {
    const files = this.#filesOf(draft);
    const { root, logs } = this.#place;
    const log = logs.find((one) => one.path === path) as FollowedLog;
    const adrs = () => loggedIn(storedReadings(this.#table), [log]).map(({ adr }) => adr);
    const writer = writers.get(files) ?? new LogWriter(root, log, adrs(), files);
    writers.set(files, writer);
    return writer;
  }

  #entryOf({ path }: Placed): Entry & Required<Pick<Entry, "adr">> {
    const stored = this.#table.entry(path);
    if (!stored) throw new Refusal("not_found", `${oneLine(path)} was removed a moment ago.`);
    return JSON.parse(stored);
  }
}
