import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasCode } from "../../lib/errors.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { shortHash } from "../../lib/hash.ts";
import { withLock } from "../../lib/lock.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import { writeJsonFile } from "../../lib/write-file.ts";
import type { Redaction } from "../store/store.ts";
import type { Home } from "./home.ts";

/** A checkout that is gone may be on a disk that comes back, and history cannot be derived again. */
const KEEP_MISSING_MS = 30 * 24 * 60 * 60 * 1000;
const COPY_NAME = /^[\da-f]{8,}$/;

/** Which checkout a copy belongs to. */
interface Owner {
  root: string;
  /** Only for a linked worktree: where git keeps it, and its repository. */
  worktree?: { gitFolder: string; commonFolder: string };
  missingSince?: number;
}

/** What the home folder holds for each checkout of a record in a repository: an index, a lock and a history. */
export class CheckoutCopies {
  /** The name of this checkout's copy. */
  readonly own: string;
  readonly #home: Home;
  readonly #id: string;
  readonly #root: string;
  readonly #historyFolder: string;

  constructor(home: Home, id: string, recordFolder: string) {
    this.own = shortHash(recordFolder);
    this.#home = home;
    this.#id = id;
    this.#root = dirname(dirname(recordFolder));
    this.#historyFolder = join(home.stateFolder(id), "history");
  }

  logFile(copy: string): string {
    return join(this.#historyFolder, `${copy}.jsonl`);
  }

  /** Says whose this copy is, and removes what checkouts that are gone have left. */
  tidy(): void {
    const git = findGitCheckout(this.#root);
    const worktree = git && git.root !== git.mainRoot && { gitFolder: git.gitFolder, commonFolder: git.commonFolder };
    const owner: Owner = { root: this.#root, ...(worktree && { worktree }) };
    if (JSON.stringify(this.#ownerOf(this.own)) !== JSON.stringify(owner))
      writeJsonFile(this.#ownerFile(this.own), owner);
    for (const copy of this.#others()) this.#tidyOther(copy);
  }

  /** Takes a text out of every other checkout's history, and deletes their indexes. Returns how many entries changed. */
  async purgeOthers(redaction: Redaction): Promise<number> {
    const { HistoryLog } = await import("../store/history-log.ts");
    const { redactLog } = await import("../store/redact-history.ts");
    let changed = 0;
    for (const copy of this.#others()) {
      await withLock(this.#home.lockFile(this.#id + copy), () => {
        changed += redactLog(new HistoryLog(this.logFile(copy)), redaction);
        this.#removeCached(copy);
      });
    }
    for (const name of namesIn(this.#home.indexFolder(this.#id))) if (name !== this.own) this.#removeCached(name);
    return changed;
  }

  #tidyOther(copy: string): void {
    const owner = this.#ownerOf(copy);
    if (owner && existsSync(owner.root)) return;
    this.#removeCached(copy);
    // Without an owner nothing tells whether the history is still in use.
    if (!owner) return;
    const { worktree, missingSince = Date.now() } = owner;
    const wasRemoved = worktree && existsSync(worktree.commonFolder) && !existsSync(worktree.gitFolder);
    if (wasRemoved || Date.now() - missingSince > KEEP_MISSING_MS) {
      const mark = join(this.#home.stateFolder(this.#id), "marks", `${shortHash(owner.root)}.json`);
      for (const file of [this.logFile(copy), mark, this.#home.lockFile(this.#id + copy), this.#ownerFile(copy)])
        rmSync(file, { force: true });
    } else if (!owner.missingSince) writeJsonFile(this.#ownerFile(copy), { ...owner, missingSince });
  }

  #others(): string[] {
    const names = [this.#historyFolder, this.#home.indexFolder(this.#id)].flatMap(namesIn);
    const copies = new Set(names.map((name) => name.replace(/\..*/, "")));
    return [...copies].filter((copy) => copy !== this.own && COPY_NAME.test(copy));
  }

  #removeCached(name: string): void {
    rmSync(join(this.#home.indexFolder(this.#id), name), { recursive: true, force: true, maxRetries: 3 });
  }

  #ownerFile(copy: string): string {
    return join(this.#historyFolder, `${copy}.checkout.json`);
  }

  #ownerOf(copy: string): Owner | undefined {
    try {
      const owner = readJsonFile(this.#ownerFile(copy));
      return typeof owner?.root === "string" ? (owner as unknown as Owner) : undefined;
    } catch (error) {
      // Its checkout writes it again.
      if (hasCode(error, "unreadable")) return undefined;
      throw error;
    }
  }
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}
