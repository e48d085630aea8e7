import { chmodSync, existsSync, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Home } from "../../../core/projects/home.ts";
import { messageOf, PrecedentError, Refusal } from "../../../lib/errors.ts";
import { withoutBom } from "../../../lib/text-file.ts";
import { ConfigText } from "../../hosts/config/config-text.ts";
import { json } from "../../hosts/config/json.ts";
import { FilePlan, missingFoldersAbove, removeIfEmpty } from "../../hosts/file-plan.ts";
import type { HarnessFile } from "../../hosts/host-harnesses.ts";
import { isInside } from "../../hosts/inside.ts";
import { fileEntry } from "../../hosts/managed-entry.ts";
import { isStrictJson } from "../../hosts/strict-json.ts";
import { digestOf } from "../manifest.ts";
import { type Installation, Installations, type InstalledFile, idOf } from "./installations.ts";
import type { Layout } from "./layout.ts";
import { type HarnessSetting, isInForce, nameOf, presentIn, settingsEntries } from "./settings.ts";

export interface FileDiff {
  destination: string;
  relative_path: string;
  action: "create" | "overwrite" | "skip";
  sha256: string;
  existing_sha256: string | null;
  size_bytes: number;
  executable: boolean;
}

export interface SettingDiff {
  destination: string;
  name: string;
  action: FileDiff["action"];
}

export type InstallGoal = Omit<Installation, "boundary" | "files" | "settings" | "folders">;

/**
 * Going from what is installed to a new layout, or to none. It is worked out in memory by taking out the old and
 * putting in the new, so installing, upgrading and uninstalling are one thing. Nothing is written before `apply`.
 */
export class InstallTransaction {
  readonly diff: FileDiff[] = [];
  readonly settings: SettingDiff[] = [];
  /** The files of the installed version that the new one does not have. */
  readonly removed: string[] = [];
  /** The files that hold something of the person's own which this would replace, with their text. */
  readonly losses = new Map<string, string>();
  readonly notes: string[] = [];
  readonly installed: Installation | undefined;
  readonly #next: Installation | undefined;
  readonly #installations: Installations;
  readonly #others: Installation[];
  readonly #plan: FilePlan;
  /** Reads the files as they are now. */
  readonly #disk: FilePlan;
  readonly #entryName: string;
  /** Settings that an upgrade does not change stay where they are, since Codex ties its trust in a hook to its place. */
  readonly #standing: HarnessSetting[];
  readonly #modes = new Map<string, number>();

  constructor(home: Home, wanted: InstallGoal, layout: Layout | undefined) {
    this.#installations = new Installations(home);
    const all = this.#installations.all();
    this.installed = all.find((one) => idOf(one) === idOf(wanted));
    this.#others = all.filter((one) => one !== this.installed);
    const boundary = layout?.boundary ?? this.installed?.boundary;
    [this.#plan, this.#disk] = [new FilePlan(home.path, boundary), new FilePlan(home.path, boundary)];
    this.#entryName = `harness ${idOf(wanted)}`;

    const bare = (settings: HarnessSetting[] = []): string =>
      JSON.stringify(settings.map(({ previous: _, ...rest }) => rest));
    this.#standing = bare(this.installed?.settings) === bare(layout?.settings) ? (this.installed?.settings ?? []) : [];

    if (this.installed) this.#takeOut(this.installed, layout);
    this.#next = layout && this.#putIn(wanted, layout);
    const [obstacle] = this.#plan.skipped;
    if (obstacle) throw new Refusal("blocked", `${obstacle.file}: ${obstacle.reason} Nothing was written.`);
  }

  get overwrites(): boolean {
    return this.losses.size > 0 || [...this.diff, ...this.settings].some(({ action }) => action === "overwrite");
  }

  /**
   * All of it or none. The record is saved first, so that a killed process leaves nothing that the next one would take
   * for the person's own. Returns the files that changed, and where copies of the losses are.
   */
  apply(): { written: string[]; copies: string[] } {
    const [next, installed] = [this.#next, this.installed];
    const written = this.#plan.changes.map(({ file }) => file);
    try {
      const copies = [...this.losses].map(([file, text]) => this.#installations.keepCopy(file, text));
      if (next) this.#installations.save(installed ? halfway(installed, next) : next);
      this.#plan.applyAllOrNone(() => {
        for (const [file, mode] of this.#modes) if (existsSync(file)) chmodSync(file, mode);
        if (next) this.#installations.save(next);
        else if (installed) this.#installations.forget(installed);
      });
      for (const folder of installed?.folders.toSorted().reverse() ?? []) removeIfEmpty(folder);
      return { written, copies };
    } catch (cause) {
      if (installed) this.#installations.save(installed);
      else if (next) this.#installations.forget(next);
      const stuck = this.#plan.skipped.map(({ file, reason }) => `${file} could not be put back: ${reason}`);
      const outcome = stuck.join(" ") || "Every file is as it was.";
      throw new PrecedentError("failed", `${messageOf(cause).replace(/\.?$/, ".")} ${outcome}`, { cause });
    }
  }

  #takeOut({ files, settings }: Installation, layout: Layout | undefined): void {
    for (const { file, replaced } of new Map(files.map((one) => [one.file, one])).values()) {
      const text = this.#textOf(file);
      const successor = layout?.files.find((one) => one.file === file);
      const known = files.filter((one) => one.file === file).map(({ sha256 }) => sha256);
      const isEdited = text !== undefined && !known.includes(digestOf(text));
      if (isEdited && text !== successor?.content && text !== replaced?.text) this.losses.set(file, text);
      if (!successor) this.removed.push(file);
      const restore = (): string => replaced?.text ?? "";
      this.#plan.remove({ file, name: this.#entryName, add: restore, remove: restore });
      if (replaced) this.#modes.set(file, replaced.mode);
    }
    if (this.#standing.length > 0) return;
    for (const entry of settingsEntries(this.#entryName, settings)) this.#plan.remove(entry);
  }

  #putIn(wanted: InstallGoal, layout: Layout): Installation {
    const files = layout.files.map((placed) => this.#putFile(placed));
    const settings = layout.settings.map((setting, place) => this.#weigh(setting, this.#standing[place], wanted));
    for (const entry of settingsEntries(this.#entryName, settings)) this.#plan.add(entry);
    this.notes.push(...layout.notes, ...new Set(settings.flatMap(({ file }) => this.#noteOnComments(file))));

    // Whichever harness is the last to leave a folder takes it away.
    const paths = [...files, ...settings].map(({ file }) => file);
    const inherited = [...this.#others, this.installed].flatMap((one) => one?.folders ?? []);
    const shared = inherited.filter((folder) => paths.some((path) => isInside(folder, path)));
    const folders = [...new Set([...paths.flatMap(missingFoldersAbove), ...shared])];
    return { ...wanted, boundary: layout.boundary, files, settings, folders };
  }

  #putFile({ file, path, content, executable }: HarnessFile): InstalledFile {
    const owner = this.#others.find(({ files }) => files.some((one) => one.file === file));
    if (owner)
      throw new Refusal("conflict", `${file} belongs to the harness ${owner.slug}.`, {
        guidance: "Uninstall that first.",
      });
    const text = this.#textOf(file);
    const ours = this.installed?.files.find((one) => one.file === file);
    const sha256 = digestOf(content);
    const mode = text === undefined ? undefined : statSync(file).mode & 0o777;
    const replaced = ours || text === undefined ? ours?.replaced : { text, mode: mode ?? 0 };
    if (!ours && text !== undefined && text !== content) this.losses.set(file, text);
    this.#plan.add(fileEntry(file, this.#entryName, content), { backUp: false });
    this.#modes.set(file, executable ? 0o755 : 0o644);
    this.diff.push({
      destination: file,
      relative_path: path,
      action: text === undefined ? "create" : text === content ? "skip" : "overwrite",
      sha256,
      existing_sha256: text === undefined ? null : digestOf(text),
      size_bytes: Buffer.byteLength(content),
      executable,
    });
    return { file, sha256, executable, replaced };
  }

  /** Notes what a setting would do, and returns it with what it takes the place of. */
  #weigh(setting: HarnessSetting, standing: HarnessSetting | undefined, { scope }: InstallGoal): HarnessSetting {
    const { file } = setting;
    const [now, without] = [this.#disk, this.#plan].map((plan) =>
      plan.peek(file, (text) => new ConfigText(json, text)),
    );
    if (!now || !without) return setting;
    const previous = presentIn(without, setting);
    const wasKnown = this.installed?.settings.some((old) => isDeepStrictEqual(old.previous, previous));
    if (previous !== undefined && !isInForce(without, setting) && !wasKnown) this.losses.set(file, now.text);
    // Hosts and people go on to put tokens in these files.
    if (scope === "user" && !existsSync(file)) this.#modes.set(file, 0o600);
    const isThere = isInForce(without, setting);
    const action = isThere ? "skip" : presentIn(now, setting) === undefined ? "create" : "overwrite";
    this.settings.push({ destination: file, name: nameOf(setting), action });
    return isThere && standing ? standing : { ...setting, previous };
  }

  #noteOnComments(file: string): string[] {
    if (isStrictJson(this.#plan.peek(file, withoutBom) ?? "")) return [];
    return [`${file} has comments or trailing commas. Claude Code and Codex skip such a file.`];
  }

  #textOf(file: string): string | undefined {
    return existsSync(file) ? this.#disk.peek(file, (text) => text) : undefined;
  }
}

/** While an upgrade is under way, each file and setting may be of either version. */
function halfway(installed: Installation, next: Installation): Installation {
  const union = <Item>(old: Item[], added: Item[]): Item[] => [
    ...old.filter((one) => !added.some((other) => isDeepStrictEqual(one, other))),
    ...added,
  ];
  return {
    ...installed,
    executable: installed.executable || next.executable,
    files: union(installed.files, next.files),
    settings: union(installed.settings, next.settings),
    folders: union(installed.folders, next.folders),
  };
}
