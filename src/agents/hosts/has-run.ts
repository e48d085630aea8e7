import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Places } from "./host-setup.ts";
import { isWithin } from "./inside.ts";

/** Whether a host has been used on this machine: it then keeps its login, sessions or logs beside what setup writes. */
export function hasRun({ folder, skills, servers, hooks }: Places): boolean {
  const files = [...servers, ...hooks, ...hooks.flatMap(({ runner }) => runner ?? [])].map(({ file }) => file);
  const written = [...files, skills, join(folder, "agents"), join(folder, "skills"), join(folder, ".DS_Store")];
  const isWritten = (name: string): boolean => written.some((path) => isWithin(path, join(folder, name)));
  return existsSync(folder) && !readdirSync(folder).every(isWritten);
}
