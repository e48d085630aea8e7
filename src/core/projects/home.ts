import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Everything that Precedent keeps on this machine. */
export class Home {
  readonly path: string;

  constructor(path: string = process.env.PRECEDENT_HOME || join(homedir(), ".precedent")) {
    this.path = resolve(path);
  }

  /** Whether `<folder>/.precedent` is a home, this one or the default, and so cannot be a repository's pointer. */
  liesIn(folder: string): boolean {
    const candidate = join(folder, ".precedent");
    return candidate === this.path || folder === homedir() || existsSync(join(candidate, "registry.json"));
  }

  get registryFile(): string {
    return join(this.path, "registry.json");
  }

  get configFile(): string {
    return join(this.path, "config.json");
  }

  projectFolder(id: string): string {
    return join(this.path, "projects", id);
  }

  /** What follows the user across projects, or holds for all of them. */
  crossProjectFolder(name: "personal" | "shared"): string {
    return join(this.path, name);
  }

  /** Disposable: everything in it can be derived again. */
  indexFolder(id: string): string {
    return join(this.path, "cache", id);
  }

  /** What this machine remembers about its own use of a project. */
  stateFolder(id: string): string {
    return join(this.path, "state", id);
  }

  /** What a linked project knows of its hub, with its copies of the records that the hub shares. */
  replicaFolder(id: string): string {
    return join(this.stateFolder(id), "replica");
  }

  sharedReplica(id: string, scope: "client" | "hub"): { id: string; folder: string } {
    return { id: `${id}-${scope}`, folder: join(this.replicaFolder(id), scope) };
  }

  lockFile(name: string): string {
    return join(this.path, "locks", `${name}.lock`);
  }
}
