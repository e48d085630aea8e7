import { existsSync } from "node:fs";
import type { Home } from "../../core/projects/home.ts";
import { findOnPath } from "../../lib/find-on-path.ts";
import type { ConfigurableHost } from "./host.ts";
import { loadSetups } from "./hosts.ts";
import { setupContextAt } from "./setup-context.ts";

/** The hosts that are meant where none is named. One that was wired by name has its folder, so it is among them. */
export async function hostsHere(home: Home): Promise<ConfigurableHost[]> {
  const context = setupContextAt(home, undefined);
  return (await loadSetups()).filter(
    (host) => !host.onlyWhereInstalled || existsSync(host.places(context).folder) || findOnPath(host.id),
  );
}
