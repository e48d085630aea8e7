import { Refusal, UsageError } from "../../lib/errors.ts";
import { findOnPath } from "../../lib/find-on-path.ts";
import type { HostDriver } from "../hosts/driver/driver.ts";
import { DRIVEN_HOST_IDS, type HostId, hostWithId } from "../hosts/hosts.ts";

export async function loadDriver(id: HostId): Promise<HostDriver> {
  const { driver, title } = hostWithId(id);
  if (!driver) throw new UsageError(`Precedent cannot run ${title}.`);
  return driver.load();
}

/** `flag` is the one that chooses a host. */
export function executableOf(id: HostId, flag: string): string {
  const found = findOnPath(id);
  if (found) return found;
  throw new Refusal("no_host", `${id} is not on the PATH.`, {
    guidance: `Install it and sign in to it, or choose another with ${DRIVEN_HOST_IDS.map((other) => `${flag} ${other}`).join(" or ")}.`,
  });
}
