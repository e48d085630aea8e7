import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Home } from "../../../core/projects/home.ts";
import { shortHash } from "../../../lib/hash.ts";
import { withLock } from "../../../lib/lock.ts";
import { readJsonFile } from "../../../lib/text-file.ts";
import { writeJsonFile } from "../../../lib/write-file.ts";
import type { Destination } from "./layout.ts";
import type { HarnessSetting } from "./settings.ts";

export interface InstalledFile {
  file: string;
  sha256: string;
  executable: boolean;
  /** What was there before. */
  replaced?: { text: string; mode: number };
}

/** All that is needed to check a harness on this machine, or to take it off, with no hub. */
export interface Installation extends Destination {
  harness_id: string;
  slug: string;
  version: string;
  /** A person had to confirm it. */
  executable: boolean;
  boundary: string;
  files: InstalledFile[];
  settings: HarnessSetting[];
  /** Those that are there only for harnesses. */
  folders: string[];
}

type Key = Pick<Installation, "harness_id" | "target" | "scope" | "root">;

// What a harness replaced may hold tokens.
const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };

export class Installations {
  readonly #home: Home;
  readonly #folder: string;

  constructor(home: Home) {
    this.#home = home;
    this.#folder = join(home.path, "harnesses", "installed");
  }

  all(): Installation[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    return names
      .filter((name) => name.endsWith(".json"))
      .flatMap((name) => (readJsonFile(join(this.#folder, name)) as Installation | undefined) ?? [])
      .sort((a, b) => a.slug.localeCompare(b.slug));
  }

  save(installation: Installation): void {
    mkdirSync(this.#folder, PRIVATE_FOLDER);
    writeJsonFile(this.#fileFor(installation), installation);
  }

  forget(installation: Installation): void {
    rmSync(this.#fileFor(installation), { force: true });
  }

  /** Puts by a text that is about to be lost, and says where. */
  keepCopy(file: string, text: string): string {
    const folder = join(this.#home.path, "harnesses", "replaced");
    mkdirSync(folder, PRIVATE_FOLDER);
    const copy = join(folder, `${shortHash(text)}-${basename(file)}`);
    writeFileSync(copy, text);
    return copy;
  }

  exclusively<Result>(work: () => Result): Promise<Result> {
    return withLock(this.#home.lockFile("harnesses"), work);
  }

  #fileFor(installation: Key): string {
    return join(this.#folder, `${shortHash(idOf(installation))}.json`);
  }
}

export function idOf({ harness_id, target, scope, root }: Key): string {
  return [harness_id, target, scope, root].join(" ");
}
