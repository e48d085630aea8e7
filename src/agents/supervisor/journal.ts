import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { FileLock } from "../../lib/lock.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import { writeJsonFile } from "../../lib/write-file.ts";
import type { Spend } from "../hosts/driver/spend.ts";
import type { Delivery } from "./deliver.ts";
import type { InputOf } from "./hub.ts";
import type { AgentLogin } from "./login.ts";
import type { Members } from "./process-tree.ts";
import type { Author, WorktreeState } from "./worktree.ts";

/** All that another process needs to wind a run up. It holds no token, and no text that was not screened. */
export interface RunNotes {
  login: AgentLogin;
  project: string;
  author: Author;
  task: { key: string; title: string };
  run: string;
  claim: string;
  mark: string;
  processes: Members;
  spend: Spend;
  model?: string;
  decisions: string[];
  /** The project keeps its decisions in git. */
  isInGit?: boolean;
  checkout?: {
    root: string;
    commonFolder: string;
    path: string;
    branch: string;
    base: string;
    pushTo?: string;
    /** The project's folder within it. */
    prefix?: string;
    /** Set once the model may start. Until then the checkout holds no work. */
    ready?: WorktreeState;
  };
  /** Set until its pull request is written. */
  delivery?: Delivery;
  /** Set once only telling the hub is left to do. */
  report?: InputOf<"finish_run">;
  isReported?: boolean;
}

const NOTES = "run.json";

/** A folder for one run, locked by the process that is in charge of it. A run whose lock is free has been abandoned. */
export class Journal {
  readonly folder: string;
  readonly notes: RunNotes;
  readonly #lock: FileLock;
  #written = "";

  private constructor(folder: string, lock: FileLock, notes: RunNotes) {
    this.folder = folder;
    this.#lock = lock;
    this.notes = notes;
  }

  static begin(home: Home, notes: RunNotes): Journal {
    const folder = join(runsFolder(home), randomBytes(8).toString("hex"));
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const journal = new Journal(folder, lockOf(folder), notes);
    // Nobody else tries the lock of a folder that has no notes yet.
    journal.#lock.tryTake();
    journal.note({});
    return journal;
  }

  /** Takes charge of each abandoned run. */
  static abandoned(home: Home, onUnreadable: (error: unknown) => void): Journal[] {
    const root = runsFolder(home);
    return (existsSync(root) ? readdirSync(root) : []).flatMap((name) => {
      const [folder, file] = [join(root, name), join(root, name, NOTES)];
      if (!existsSync(file)) return [];
      const lock = lockOf(folder);
      try {
        const notes = lock.tryTake() && readJsonFile(file);
        if (notes) return new Journal(folder, lock, notes as unknown as RunNotes);
      } catch (error) {
        if (existsSync(file)) onUnreadable(error);
      }
      lock.close();
      return [];
    });
  }

  note(changes: Partial<RunNotes>): void {
    const text = JSON.stringify(Object.assign(this.notes, changes));
    if (text !== this.#written) writeJsonFile(join(this.folder, NOTES), this.notes);
    this.#written = text;
  }

  /** Lets go, so that whatever is left to do is done later. */
  release(): void {
    this.#lock.close();
  }

  discard(): void {
    rmSync(join(this.folder, NOTES), { force: true });
    this.release();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function runsFolder(home: Home): string {
  return join(home.path, "runs");
}

function lockOf(folder: string): FileLock {
  return new FileLock(join(folder, "lock"));
}
