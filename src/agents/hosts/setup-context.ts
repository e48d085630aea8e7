import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Home } from "../../core/projects/home.ts";
import { Settings } from "../../core/projects/settings.ts";
import { checkoutAt } from "./checkout.ts";
import type { SetupContext } from "./host-setup.ts";
import { durableNode } from "./launcher.ts";

/** This machine and this installation of Precedent, at a repository or at none. */
export function setupContextAt(home: Home, repo: string | undefined): SetupContext {
  const { env, platform, execPath, argv } = process;
  const userHome = homedir();
  return {
    userHome,
    env,
    platform,
    launcher: {
      command: [durableNode(execPath, env.PATH), realpathSync(argv[1] as string)],
      home: home.path === join(userHome, ".precedent") ? undefined : home.path,
      wants: (setting) => Boolean(Settings.of(home).get(setting)),
    },
    checkout: repo === undefined ? undefined : checkoutAt(repo),
  };
}
