import { lstatSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ancestorsOf, type WorkingFolder } from "../../lib/git-checkout.ts";
import { lstatIfThere } from "../../lib/stat.ts";
import { readTextFile } from "../../lib/text-file.ts";
import type { AgentsConfig, Route } from "./agents-config.ts";
import type { Checkout } from "./checkout.ts";
import type { Home } from "./home.ts";

export interface FoundConfig {
  config: AgentsConfig;
  /** Its root is the folder that holds `.precedent`, from which the file's paths start. */
  checkout: Checkout;
  /** Of the folder that the search began in. */
  route(): Route | undefined;
}

let last: { file: string; text: string; config: AgentsConfig } | undefined;

/** The nearest `.precedent/agents.yaml`, up to the root of the repository. Without one, no parser is loaded. */
export async function findAgentsConfig(home: Home, from: WorkingFolder | undefined): Promise<FoundConfig | undefined> {
  if (!from) return undefined;
  const { cwd, git } = from;
  for (const root of ancestorsOf(cwd)) {
    const folder = join(root, ".precedent");
    const file = join(folder, "agents.yaml");
    const text =
      lstatIfThere(file) && lstatSync(folder).isDirectory() && !home.liesIn(root) ? readTextFile(file) : undefined;
    if (text !== undefined) {
      if (last?.file !== file || last.text !== text) {
        last = { file, text, config: new (await import("./agents-config.ts")).AgentsConfig(file, text) };
      }
      const { config } = last;
      return {
        config,
        checkout: { cwd, root, git },
        route: () => config.routeOf(relative(root, cwd).replaceAll(sep, "/")),
      };
    }
    if (root === git?.root) break;
  }
  return undefined;
}
