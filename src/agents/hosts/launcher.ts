import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";
import type { SettingKey } from "../../core/projects/settings.ts";
import { PrecedentError } from "../../lib/errors.ts";

/** How a host starts us. */
export interface Launcher {
  /** Usually Node and our script, by absolute paths, since an editor's PATH is seldom the shell's. */
  command: [string, ...string[]];
  /** Precedent's home, unless it is the default. Hosts do not pass the shell's variables on. */
  home?: string;
  /** Whether the user has turned on a hook that is off by default. */
  wants?(setting: SettingKey): boolean;
}

const SHORT_LIVED = /[\\/](_npx|dlx|fnm_multishells|xfs-\w+|yarn--[\d.-]+|node_modules[\\/]\.bin)[\\/]/;

/** A link on PATH, such as Homebrew's, outlives the versioned folder that it points to. */
export function durableNode(running: string, searchPath = ""): string {
  const candidates = searchPath.split(delimiter).map((folder) => join(folder, basename(running)));
  const isSame = (path: string) => existsSync(path) && realpathSync(path) === realpathSync(running);
  return candidates.find((path) => isAbsolute(path) && !SHORT_LIVED.test(path) && isSame(path)) ?? running;
}

export function isShortLived({ command }: Launcher): boolean {
  return command.some((path) => SHORT_LIVED.test(path));
}

/** Fails unless the launcher runs this version with no help from the environment. */
export function checkLauncher({ command }: Launcher, version: string): void {
  const [program, ...args] = command;
  const { stdout, stderr, error } = spawnSync(program, [...args, "--version"], {
    encoding: "utf8",
    env: {},
    timeout: 20_000,
  });
  if (stdout?.includes(version)) return;
  throw new PrecedentError(
    "launcher_broken",
    `${command.join(" ")} --version failed: ${error?.message ?? stderr.trim()}`,
    {
      guidance: "No host was changed. Install Precedent again, then repeat this command.",
    },
  );
}
