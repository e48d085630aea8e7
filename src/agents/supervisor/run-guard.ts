import { join, resolve } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { executablePath } from "../../core/projects/installation.ts";
import { Settings } from "../../core/projects/settings.ts";
import { workingFolderAt } from "../../lib/git-checkout.ts";
import { writeJsonFile } from "../../lib/write-file.ts";
import type { GivenRules } from "../hooks/guard/given-rules.ts";
import { RULES_FLAG } from "../hooks/hook.ts";
import type { Plan } from "./plan.ts";

/** The guard of one run. Its hook has no login, so it goes by a copy of the rules, in a folder that the model cannot reach. */
export class RunGuard {
  readonly #folder: string;
  readonly #settings: Settings;

  /** Nothing, if this machine's settings switch the guard off. */
  static of(home: Home, runFolder: string): RunGuard | undefined {
    const settings = Settings.of(home);
    const isOn = settings.get("hooks.enabled") && settings.get("hooks.guard") !== "off";
    return isOn ? new RunGuard(join(runFolder, "guard"), settings) : undefined;
  }

  private constructor(folder: string, settings: Settings) {
    this.#folder = folder;
    this.#settings = settings;
  }

  get #rulesFile(): string {
    return join(this.#folder, "rules.json");
  }

  /** The hook to run before each tool. */
  get command(): string[] {
    const flags = ["--home", this.#folder, RULES_FLAG, this.#rulesFile];
    return [process.execPath, executablePath(), "hook", "pre-tool-use", ...flags];
  }

  /** Copies the rules in force for a worktree that has just been made at `base`. */
  async prepare(
    { hub, project, ownRecord, worktrees }: Plan,
    { path, base }: { path: string; base: string },
  ): Promise<void> {
    const [place, prefix] = [workingFolderAt(path), worktrees?.prefix ?? ""];
    if (!place) return;
    // The check of the branch reports a record that cannot be read.
    const own = await ownRecord?.rules(base, prefix).catch(() => undefined);
    const { decisions: hubs, conventions } = await hub.call("list_rules", {});
    const decisions = hubs.filter((one) => !(own && ownRecord?.isCopied(one)));
    const rules: GivenRules = {
      checkout: { ...place, root: resolve(place.cwd, prefix) },
      records: [{ id: project.id, decisions, conventions }, ...(own ? [own] : [])],
    };
    const keys = ["hooks.guard", "hooks.edit_hits", "hooks.deadline_ms"] as const;
    writeJsonFile(
      join(this.#folder, "config.json"),
      Object.fromEntries(keys.map((key) => [key, this.#settings.get(key)])),
    );
    writeJsonFile(this.#rulesFile, rules);
  }
}
