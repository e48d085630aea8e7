import { HOSTS, type HostId } from "../hosts/hosts.ts";
import type { Format } from "./formats.ts";

/** The hosts that have such a thing. */
export function targetsOf(format: Format): HostId[] {
  return HOSTS.filter(({ harnessFormats }) => harnessFormats.includes(format)).map(({ id }) => id);
}
