import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { FollowedLog } from "../../../core/projects/pointer.ts";
import { quoteBlock } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { lstatIfThere } from "../../../lib/stat.ts";
import { oneLine } from "../../../lib/text.ts";
import { editKeepingStyle, normalized } from "../../../lib/text-file.ts";
import type { Alternative } from "../../decisions/decision.ts";
import { arrivalOrderIn } from "../follow/arrival-order.ts";
import { adrsIn, type FollowedAdr } from "../follow/readings.ts";
import { type LogFile, markupOf, sidecarOf } from "../log-files.ts";
import { numberInName } from "../read/naming.ts";
import type { StatedStatus } from "../read/stages.ts";
import { claimResolver } from "../read/supersession.ts";
import { type Content, compose } from "./compose.ts";
import { Habits } from "./habits.ts";
import { fieldIn, type Layout, layoutOf } from "./layout.ts";
import { log4brainsPrefixOf } from "./log4brains.ts";
import { syntaxOf } from "./markup.ts";
import { type LogView, modelFor, templateIn } from "./model.ts";
import { fileLike, nextDigits, slugFor } from "./naming.ts";
import type { PendingFiles } from "./pending-files.ts";
import { hasStatusInYaml, restated } from "./restate.ts";
import { naming, wordingIn } from "./wording.ts";

export interface NewAdr {
  title: string;
  rationale: string;
  rejected: Alternative[];
  status: "active" | "proposed";
  today: string;
  supersedes: FollowedAdr | undefined;
}

/**
 * Writes to one log as its team would. Every text is read back first, and is kept only if it says what was meant and
 * leaves the file's other decisions as they were.
 */
export class LogWriter {
  readonly #root: string;
  readonly #log: FollowedLog;
  readonly #files: PendingFiles;
  /** In the log's order, with this call's changes. */
  #adrs: FollowedAdr[];

  constructor(root: string, log: FollowedLog, adrs: FollowedAdr[], files: PendingFiles) {
    this.#root = root;
    this.#log = log;
    this.#adrs = adrs;
    this.#files = files;
  }

  get adrs(): FollowedAdr[] {
    return this.#adrs;
  }

  /** As its file is now, since the index may be a moment behind. */
  current(path: string): FollowedAdr {
    const file = this.#adrs.find((adr) => adr.path === path)?.span.file;
    const adr = file && this.#read(file).find((one) => one.path === path);
    if (!adr) throw new Refusal("not_found", `${oneLine(path)} was removed a moment ago.`);
    return adr;
  }

  add(wanted: NewAdr): { adr: FollowedAdr; unfilled: string[] } {
    const { title, today, status, supersedes } = wanted;
    const model = modelFor(this.#view(), supersedes);
    const habits = new Habits(this.#adrs, model.language, statusIn(model.layout));
    const isOneFile = markupOf(this.#log.path) !== undefined || model.adr?.path !== model.adr?.span.file;
    const { file, digits } = this.#nameFor(model.adr, title, today, isOneFile);
    const references = supersedes ? this.#referencesTo(supersedes, file, false) : [];
    const links = habits.supersedesPhrases().flatMap((phrase) => references.map((name) => naming(phrase, name)));
    const contents = habits.statusWords(status).flatMap((words) =>
      (supersedes ? links : [undefined]).map(
        (link): Content => ({
          ...wanted,
          digits,
          status: words,
          mustStateStatus: status !== "active",
          supersedes: link,
        }),
      ),
    );
    const refusal = (why: string): Refusal =>
      cannotWrite(why, `Add this by hand, as ${oneLine(file)}`, compose(model, contents[0] as Content).text);
    if (model.adr && this.#sidecarOf(model.adr.span.file))
      throw refusal(`Each decision of ${this.#log.path} has a second file, with fields that only its authors know`);
    if (!isOneFile && this.#files.read(file) !== undefined) throw refusal(`${oneLine(file)} is already there`);

    const known = new Set(this.#adrs.map(({ path }) => path));
    const draft = (content: Content) => {
      const { text, unfilled } = compose(model, content);
      const whole = isOneFile ? this.#withEntry(file, text) : text;
      const read = this.#read(file, file, whole);
      return { whole, unfilled, read, added: read.filter(({ path }) => !known.has(path)) };
    };
    for (const content of contents) {
      const plain = draft(content);
      // Under a heading such as "Alternatives", an option may not read as rejected unless it says so.
      const isPlain = (plain.added[0]?.rejected.length ?? 0) >= wanted.rejected.length;
      const { whole, unfilled, read, added } = isPlain ? plain : draft({ ...content, saysRejected: true });
      const [adr, another] = added;
      if (!adr || another || adr.status !== status || !this.#keepsOthers(read, adr)) continue;
      if (adr.number !== (digits === undefined ? undefined : Number(digits))) continue;
      if (this.#named(adr, "supersedes").join() !== (supersedes?.path ?? "")) continue;
      if (this.#named(adr, "supersededBy").length > 0) continue;
      // A new file takes the line endings and byte order mark of its neighbours.
      this.#put(file, file, whole, this.#files.read(isOneFile ? file : (model.adr?.span.file ?? file)));
      return { adr, unfilled };
    }
    throw refusal(`A new decision in the form of ${this.#log.path} would not be read back as it was meant`);
  }

  setStatus(path: string, status: StatedStatus): void {
    const old = this.current(path);
    const habits = new Habits(this.#adrs, old.language);
    this.#restate(old, habits.statusWords(status), habits, (adr) => adr.status === status);
  }

  supersede(path: string, successorPath: string): void {
    const [old, successor] = [this.current(path), this.current(successorPath)];
    const habits = new Habits(this.#adrs, old.language);
    const isYaml = hasStatusInYaml(old, this.#text(old.statusSpan?.file ?? old.span.file));
    const names = this.#referencesTo(successor, old.span.file, isYaml);
    const statuses = habits.supersededPhrases().flatMap((phrase) => names.map((name) => naming(phrase, name)));
    const isRight = (adr: FollowedAdr): boolean =>
      adr.status === "retired" && this.#named(adr, "supersededBy").includes(successor.path);
    this.#restate(old, statuses, habits, isRight);
  }

  append(path: string, addition: string, today: string): void {
    const old = this.current(path);
    const { file, end } = old.span;
    const text = this.#text(file);
    const words = syntaxOf(file).prose(
      normalized(addition).trim(),
      layoutOf(file, this.#textOf(old)).sections[0]?.heading,
    );
    const paragraph = `${wordingIn(old.language).update} (${today}): ${words}`;
    const at = text.slice(0, end).replace(/(?:\s+(?:---+|\*\*\*+))?\s*$/, "").length;
    const edited = `${text.slice(0, at)}\n\n${paragraph}${text.slice(at) || "\n"}`;
    const isRight = (adr: FollowedAdr): boolean =>
      adr.status === old.status && adr.claims.length === old.claims.length && adr.prose !== old.prose;
    if (!this.#tryEdit(old, file, edited, isRight))
      throw cannotWrite(`This would change what ${oneLine(path)} is read as`, "Add it there by hand", paragraph);
  }

  #restate(old: FollowedAdr, statuses: string[], { wording }: Habits, isRight: (adr: FollowedAdr) => boolean): void {
    const file = old.statusSpan?.file ?? old.span.file;
    for (const status of statuses) {
      const edited = restated(old, this.#text(file), status, wording.status);
      if (edited !== undefined && this.#tryEdit(old, file, edited, isRight)) return;
    }
    const why = `The status of ${oneLine(old.path)} is not written in a way that can be changed safely`;
    throw cannotWrite(why, `Set it by hand in ${oneLine(file)} to`, statuses[0] ?? "");
  }

  #tryEdit(old: FollowedAdr, file: string, text: string, isRight: (adr: FollowedAdr) => boolean): boolean {
    const read = this.#read(old.span.file, file, text);
    const adr = read.find(({ path }) => path === old.path);
    if (!adr || adr.title !== old.title || !isRight(adr) || !this.#keepsOthers(read, adr)) return false;
    this.#put(old.span.file, file, text, this.#files.read(file));
    return true;
  }

  #keepsOthers(read: FollowedAdr[], changed: FollowedAdr): boolean {
    const others = (adrs: FollowedAdr[]): string[] =>
      adrs
        .filter(({ path, span }) => span.file === changed.span.file && path !== changed.path)
        .map(({ path, status, title }) => `${path} ${status} ${title}`)
        .sort();
    return others(read).join("\n") === others(this.#adrs).join("\n");
  }

  #put(adrFile: string, file: string, text: string, styledLike = ""): void {
    this.#files.set(
      file,
      editKeepingStyle(styledLike, () => text),
    );
    const read = new Map(this.#read(adrFile).map((adr) => [adr.path, adr]));
    const known = new Set(this.#adrs.map(({ path }) => path));
    this.#adrs = [
      ...this.#adrs.map((adr) => read.get(adr.path) ?? adr),
      ...[...read.values()].filter(({ path }) => !known.has(path)),
    ];
  }

  /** The paths of the decisions that an ADR says it supersedes, or is superseded by. */
  #named(adr: FollowedAdr, relation: "supersedes" | "supersededBy"): string[] {
    const resolve = claimResolver([...this.#adrs.filter(({ path }) => path !== adr.path), adr]);
    const named = adr.claims.flatMap((claim) => (claim.relation === relation ? resolve(claim, adr) : []));
    return [...new Set(named.map(({ path }) => path))];
  }

  /** Ways to name an ADR from another file, the most usual first. */
  #referencesTo(adr: FollowedAdr, from: string, isYaml: boolean): string[] {
    const { file } = adr.span;
    const name = /^\d+$/.test(adr.id) ? `ADR-${adr.id}` : adr.id;
    if (file === from) return [name, adr.title];
    const target = posix.relative(posix.dirname(from), file);
    if (isYaml) return [...(adr.number === undefined ? [] : [name]), target];
    const prefix = log4brainsPrefixOf(this.#root, this.#log.path);
    // Log4brains finds an ADR by the text of the link to it.
    const heading =
      prefix === undefined ? layoutOf(file, this.#textOf(adr)).title?.text : prefix + posix.parse(file).name;
    return [syntaxOf(from).link(heading ?? adr.title, target), syntaxOf(from).link(name, target), target, name];
  }

  #nameFor(model: FollowedAdr | undefined, title: string, today: string, isOneFile: boolean) {
    const { path: folder } = this.#log;
    if (!model) {
      if (isOneFile) return { file: folder, digits: "1" };
      const extension = posix.extname(templateIn(this.#view(), folder) ?? "first.md");
      const isLog4brains = log4brainsPrefixOf(this.#root, folder) !== undefined;
      const digits = isLog4brains ? undefined : "0001";
      return {
        file: posix.join(folder, `${digits ?? today.replaceAll("-", "")}-${slugFor(title)}${extension}`),
        digits,
      };
    }
    const spent = model.number === undefined || isOneFile ? new Set() : this.#spentNumbers(model);
    const digits =
      model.number === undefined ? undefined : nextDigits(this.#adrs, model, (number) => spent.has(number));
    return { file: isOneFile ? model.span.file : fileLike(model, title, digits, today), digits };
  }

  /** The numbers of files that cannot be read, or that this branch once had. Links to them may be anywhere. */
  #spentNumbers({ span }: FollowedAdr): Set<number | undefined> {
    const folder = posix.dirname(span.file);
    const ever = [...arrivalOrderIn(this.#root, [folder])([folder]).keys()].filter(
      (path) => posix.dirname(path) === folder,
    );
    return new Set([...ever, ...this.#namesIn(folder)].filter((name) => markupOf(name)).map(numberInName));
  }

  /** A log in one file grows at the end where its newest decision stands. */
  #withEntry(file: string, entry: string): string {
    const text = this.#text(file);
    const adrs = this.#read(file).sort((a, b) => a.span.start - b.span.start);
    const [first, second, last] = [adrs[0], adrs[1], adrs.at(-1)];
    if (!first || !last) return `${text.trimEnd()}\n\n${entry}`.trimStart();
    const rule = second && /\n(---+|\*\*\*+)\s*$/.exec(text.slice(0, second.span.start))?.[1];
    const gap = rule ? `\n\n${rule}\n\n` : "\n\n";
    const isNewestFirst =
      first.number !== undefined && last.number !== undefined
        ? first.number > last.number
        : (first.date ?? "") > (last.date ?? "9");
    if (isNewestFirst) return text.slice(0, first.span.start) + entry.trimEnd() + gap + text.slice(first.span.start);
    const at = text.slice(0, last.span.end).replace(/(?:\n\n(?:---+|\*\*\*+))?\s*$/, "").length;
    return text.slice(0, at) + gap + entry.trimEnd() + (text.slice(at) || "\n");
  }

  #view(): LogView {
    return {
      path: this.#log.path,
      adrs: this.#adrs,
      text: (file) => this.#text(file),
      textOf: (adr) => this.#textOf(adr),
      namesIn: (folder) => this.#namesIn(folder),
    };
  }

  /** The decisions of a file, with `text` in place of what `changed` holds. */
  #read(file: string, changed?: string, text = ""): FollowedAdr[] {
    const fileAt = (path: string): LogFile => ({ path, text: path === changed ? text : this.#text(path) });
    const sidecar = this.#sidecarOf(file);
    return adrsIn(this.#log, fileAt(file), sidecar === undefined ? undefined : fileAt(sidecar));
  }

  #sidecarOf(file: string): string | undefined {
    const folder = posix.dirname(file);
    const paths = this.#namesIn(folder).map((name) => posix.join(folder, name));
    return file === this.#log.path ? undefined : sidecarOf(file, new Map(paths.map((path) => [path, path])));
  }

  #namesIn(folder: string): string[] {
    const path = join(this.#root, folder);
    const entries = lstatIfThere(path)?.isDirectory() ? readdirSync(path, { withFileTypes: true }) : [];
    return entries.flatMap((entry) => (entry.isFile() ? entry.name : []));
  }

  #text(file: string): string {
    return normalized(this.#files.read(file) ?? "");
  }

  #textOf({ span }: FollowedAdr): string {
    return this.#text(span.file).slice(span.start, span.end);
  }
}

export function cannotWrite(why: string, what: string, text: string): Refusal {
  return new Refusal("cannot_write_log", `${why}. Nothing was written.`, {
    guidance: `${what}:\n${quoteBlock(text)}`,
    fields: { text_to_paste: text },
  });
}

function statusIn({ frontMatter = [], header }: Layout): string | undefined {
  return [...frontMatter, ...header].map(fieldIn).find((field) => field?.topic === "status")?.value;
}
