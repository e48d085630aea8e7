import { relative, resolve, sep } from "node:path";
import type { Checkout } from "../../core/projects/checkout.ts";

/** Where work is done, from the checkout's root: in the given files or else the working folder. Empty at the root. */
export function placesOf(checkout: Pick<Checkout, "root" | "cwd"> | undefined, files: string[] = []): string[] {
  if (!checkout) return files;
  const { root, cwd } = checkout;
  const places = (files.length > 0 ? files : [cwd]).map((path) => relative(root, resolve(root, path)));
  return places.map((path) => path.replaceAll(sep, "/")).filter(Boolean);
}

/** How a package of a monorepo lies to those places: 1 if it holds one, -1 if all are elsewhere, 0 if that is open. */
export function nearnessOf(folder: string | undefined, places: string[]): -1 | 0 | 1 {
  if (!folder || places.length === 0) return 0;
  if (places.some((place) => `${place}/`.startsWith(`${folder}/`))) return 1;
  return places.some((place) => folder.startsWith(`${place}/`)) ? 0 : -1;
}
