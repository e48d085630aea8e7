import { rmSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile, readTextFile } from "../../lib/text-file.ts";
import { writeJsonFile, writeTextFile } from "../../lib/write-file.ts";
import type { Requested } from "../../record/annotations/request.ts";
import { parseTriggersFile } from "../../record/annotations/triggers-file.ts";
import { digestOf } from "../../record/triggers/annotation.ts";
import { idOf, type SubjectWithText } from "./subjects.ts";

/** Triggers that an agent wrote and nobody has kept yet. People may edit the file, and `annotate --from` reads it. */
export class Drafts {
  readonly file: string;
  /** Says which text each draft was written for. */
  readonly #digestsFile: string;
  readonly #digests: Map<string, string>;
  #requests: Requested[];

  /** A draft goes once its decision is no longer among `needy`, or has changed. */
  constructor(folder: string, needy: SubjectWithText[]) {
    this.file = join(folder, "triggers-draft.jsonl");
    this.#digestsFile = join(folder, "triggers-draft-digests.json");
    this.#digests = new Map(
      needy.map(({ id, title, text, triggers }) => [id, digestOf(JSON.stringify([title, text, triggers]))]),
    );
    const text = readTextFile(this.file) ?? "";
    const writtenFor = readJsonFile(this.#digestsFile) ?? {};
    const lines = text.trim() ? parseTriggersFile(text, this.file) : [];
    this.#requests = lines
      .map(({ request }) => request)
      .filter(({ decision }) => {
        const digest = this.#digests.get(idOf(decision));
        return digest !== undefined && (writtenFor[idOf(decision)] ?? digest) === digest;
      });
    if (this.#requests.length < lines.length) this.#save();
  }

  get byId(): Map<string, Requested> {
    return new Map(this.#requests.map((request) => [idOf(request.decision), request]));
  }

  get text(): string {
    return this.#requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  }

  /** A second draft for a decision replaces the first. */
  add(requests: Requested[]): void {
    const added = new Map(requests.map((request) => [idOf(request.decision), request]));
    this.#requests = [...new Map([...this.byId, ...added]).values()];
    this.#save();
  }

  clear(): void {
    this.#requests = [];
    this.#save();
  }

  #save(): void {
    if (this.#requests.length === 0) {
      for (const file of [this.file, this.#digestsFile]) rmSync(file, { force: true });
      return;
    }
    writeTextFile(this.file, this.text);
    writeJsonFile(
      this.#digestsFile,
      Object.fromEntries([...this.byId.keys()].map((id) => [id, this.#digests.get(id)])),
    );
  }
}
