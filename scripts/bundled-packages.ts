import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface BundledPackage {
  name: string;
  version: string;
  license: string;
  folder: string;
}

/** The packages that these modules come from, each version once, in order of name. */
export function packagesOf(moduleIds: string[]): BundledPackage[] {
  const folders = new Set(
    moduleIds.flatMap((id) => /^[^\0].*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []),
  );
  const packages = new Map<string, BundledPackage>();
  for (const folder of folders) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    packages.set(`${name} ${version}`, { name, version, license, folder });
  }
  return [...packages].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, found]) => found);
}
