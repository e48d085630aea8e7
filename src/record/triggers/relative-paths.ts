import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { Checkout } from "../../core/projects/checkout.ts";
import { Refusal } from "../../lib/errors.ts";
import { ancestorsOf } from "../../lib/git-checkout.ts";
import { isMachinePath, NOT_RELATIVE, splitEntry } from "./machine-path.ts";

/** A call's arguments, with each governed path that was given from the top of this machine made the checkout's own. */
export function withRelativePaths(input: Record<string, unknown>, checkout: Checkout): Record<string, unknown> {
  const changed = { ...input };
  for (const name of ["files_affected", "files_added"]) {
    const entries = input[name];
    if (Array.isArray(entries))
      changed[name] = entries.map((entry) =>
        typeof entry === "string" ? relativeEntry(name, entry, checkout) : entry,
      );
  }
  if (Array.isArray(input.annotations))
    changed.annotations = input.annotations.map((one) =>
      one?.constructor === Object ? withRelativePaths(one, checkout) : one,
    );
  return changed;
}

function relativeEntry(name: string, entry: string, { root }: Checkout): string {
  const { negation, path } = splitEntry(entry);
  if (!isAbsolute(path)) return entry;
  const onMachine = existingPartsOf(path, "");
  const inCheckout = existingPartsOf(path, root);
  // As in CODEOWNERS, `/src` is the checkout's own. So is `/app/models`, though the checkout may lie at `/app`.
  if (inCheckout.length > 0 && inCheckout.length >= onMachine.length)
    return isMachinePath(entry) ? negation + path.slice(1) : entry;
  const top = onMachine.find((folder) => realpathSync.native(folder) === root);
  if (top) {
    const within = relative(top, path).replaceAll(sep, "/");
    // Without a slash, `*.sql` would hold at any depth.
    return negation + (within === "" ? "**" : /^[^/]*[*?][^/]*$/.test(within) ? `/${within}` : within);
  }
  // That the machine has a `/lib` says nothing: the checkout may be about to get its own.
  if (onMachine.length < 2) return entry;
  throw new Refusal("invalid_argument", `${name} ${NOT_RELATIVE}, and ${JSON.stringify(entry)} lies outside it.`);
}

/** Those of `/a/b` and `/a` that exist below `base`. */
function existingPartsOf(path: string, base: string): string[] {
  return [...ancestorsOf(path)].slice(0, -1).filter((part) => existsSync(join(base, part)));
}
