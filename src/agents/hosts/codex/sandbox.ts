import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { Refusal } from "../../../lib/errors.ts";
import type { Confinement } from "../driver/driver.ts";
import { isWithin } from "../inside.ts";

const PATTERN = /[*?[\]]/;
/** The sandbox has its own. */
const MOUNTED_ANEW = ["/dev", "/proc"];

/** Codex's settings for a confinement. */
export function sandboxOf(confinement: Confinement, mayWrite: boolean): string[] {
  const { open, readOnly, variables } = confinement;
  const { read, deny } = accessOf(confinement);
  const access = new Map([
    ...[":root", ...deny].map((path) => [path, "deny"] as const),
    ...[":minimal", ...read, ...readOnly].map((path) => [path, "read"] as const),
    [open, mayWrite ? "write" : "read"],
  ]);
  const entries = [...access].map(([path, level]) => `${JSON.stringify(path)}="${level}"`);
  return [
    'default_permissions="precedent"',
    `permissions.precedent={extends="${mayWrite ? ":workspace" : ":read-only"}",filesystem={${entries}}}`,
    `shell_environment_policy.include_only=${JSON.stringify([...variables.shown, `${variables.shownPrefix}*`])}`,
    "shell_environment_policy.ignore_default_excludes=true",
    // The system's profile would reset the PATH, and the user's, which mends that, is hidden.
    "allow_login_shell=false",
  ];
}

/** Codex takes such a path for a pattern. It refuses to open one, and would hide only what the pattern matches. */
export function checkPaths(confinement: Confinement): void {
  const { read, deny } = accessOf(confinement);
  const path = [confinement.open, ...confinement.readOnly, ...read, ...deny].find((one) => PATTERN.test(one));
  if (!path) return;
  throw new Refusal("unsupported", `Codex's sandbox cannot take ${path}: it reads *, ?, [ and ] as a pattern.`, {
    guidance: "Move it to a path without them, or use --host claude.",
  });
}

/**
 * Codex cannot read anything inside a folder that is denied. So the disk is closed by granting only the rest of it, and a
 * hidden folder inside a granted one, if part of it must be read, has its other parts denied one by one.
 */
function accessOf({ open, hidden, readable }: Confinement): { read: string[]; deny: string[] } {
  const read = [...entriesOf(sep).filter((path) => ![...hidden, ...MOUNTED_ANEW].includes(path)), ...readable];
  const wanted = [open, ...readable];
  const denied = (path: string): string[] => {
    if (wanted.includes(path)) return [];
    return wanted.some((one) => isWithin(one, path)) ? entriesOf(path).flatMap(denied) : [path];
  };
  const inGranted = hidden.filter((path) => [open, ...read].some((one) => isWithin(path, one)));
  return { read, deny: inGranted.flatMap(denied) };
}

/** A link leads to what its target allows. */
function entriesOf(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
  return entries.map(({ name }) => join(folder, name));
}
