import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { statIfThere } from "../../lib/stat.ts";
import { readJsonFile, readTextFile } from "../../lib/text-file.ts";
import type { Hit } from "./hook.ts";

export const OUTCOMES = ["told", "advised", "stopped", "overridden", "asked"] as const;

/** One thing that a hook said or did. */
export interface LoggedHit extends Partial<Hit> {
  time: string;
  moment: "start" | "prompt" | "read" | "edit" | "command" | "plan" | "finish";
  outcome: (typeof OUTCOMES)[number];
}

/** There are two files of at most this size: about 3,000 hits in all. */
const MAX_FILE_BYTES = 256 * 1024;

/** What the hooks said in one project on this machine, and which of it a person has marked as wrong. */
export class HitLog {
  readonly marksFile: string;
  readonly #folder: string;
  #marks: Hit[] | undefined;

  constructor(stateFolder: string) {
    this.#folder = join(stateFolder, "hooks");
    this.marksFile = join(this.#folder, "wrong.json");
  }

  /** Never fails: what a hook has to say matters more than its log. */
  add(hits: LoggedHit[]): void {
    if (hits.length === 0) return;
    const file = join(this.#folder, "log.jsonl");
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      // It starts with a line break, so that a line which a crash cut short spoils no other.
      appendFileSync(file, hits.map((hit) => `\n${JSON.stringify(hit)}`).join(""), { mode: 0o600 });
      if (statSync(file).size > MAX_FILE_BYTES) renameSync(file, join(this.#folder, "log.old.jsonl"));
    } catch {}
  }

  /** The oldest first. */
  read(): LoggedHit[] {
    const lines = ["log.old.jsonl", "log.jsonl"].flatMap(
      (name) => readTextFile(join(this.#folder, name))?.split("\n") ?? [],
    );
    return lines.flatMap((line) => {
      try {
        const hit = JSON.parse(line);
        return typeof hit.time === "string" && OUTCOMES.includes(hit.outcome) ? hit : [];
      } catch {
        return [];
      }
    });
  }

  /** Differs once a hit or a mark has been added. */
  stamp(): string {
    const files = [join(this.#folder, "log.jsonl"), this.marksFile].map((file) => statIfThere(file));
    return files.map((stats) => `${stats?.size} ${stats?.mtimeMs}`).join();
  }

  get marks(): Hit[] {
    this.#marks ??= (readJsonFile(this.marksFile)?.wrong as Hit[] | undefined) ?? [];
    return this.#marks;
  }

  /** A prompt that shares further words with the subject is another cause. */
  isMarkedWrong({ subject, evidence, matched = [] }: Partial<Hit>): boolean {
    return this.marks.some(
      (mark) =>
        mark.subject === subject &&
        mark.evidence === evidence &&
        (matched.length > 0 ? matched.every((one) => mark.matched.includes(one)) : mark.matched.length === 0),
    );
  }
}

const MAX_WORDS = 8;

/** The hit of a prompt. Of the words that it shares with the subject, the plain ones are kept, and not in their order. */
export function wordsHit(subject: string, words: string[]): Hit {
  const plain = words.map((word) => word.toLowerCase()).filter((word) => /^[\p{L} .-]{1,24}\d{0,2}$/u.test(word));
  return { subject, evidence: "words", matched: [...new Set(plain)].slice(0, MAX_WORDS).sort() };
}
