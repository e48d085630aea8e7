import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { Refusal, UsageError } from "../../lib/errors.ts";
import type { HostDriver } from "../hosts/driver/driver.ts";
import { DRIVEN_HOST_IDS, type HostId, hostWithId } from "../hosts/hosts.ts";

export async function loadDriver(id: HostId): Promise<HostDriver> {
  const { driver, title } = hostWithId(id);
  if (!driver) throw new UsageError(`Precedent cannot run ${title}.`);
  return driver.load();
}

/**
 * A relative entry of PATH is passed over: in a worktree it would find what the model put there. `flag` is the one that
 * chooses a host.
 */
export function executableOf(id: HostId, flag: string): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const found = folders.map((folder) => join(folder, id)).find(isExecutable);
  if (found) return found;
  throw new Refusal("no_host", `${id} is not on the PATH.`, {
    guidance: `Install it and sign in to it, or choose another with ${DRIVEN_HOST_IDS.map((other) => `${flag} ${other}`).join(" or ")}.`,
  });
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
