import { existsSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { readTextFile } from "../../lib/text-file.ts";
import { nauroFolderOf } from "./nauro/locate.ts";
import { filesUnder, isMarkdown } from "./source-files.ts";

export interface Importable {
  /** The flag of `precedent import` that takes it. */
  kind: "nauro" | "adr" | "memory-bank" | "openspec";
  folder: string;
}

const ADR_PARENTS = [
  "",
  "doc",
  "docs",
  "documentation",
  "architecture",
  "doc/architecture",
  "docs/architecture",
  "src",
];
const ADR_FOLDERS = [
  "adr",
  "adrs",
  "decisions",
  "decision-records",
  "architecture-decisions",
  "architecture-decision-records",
];
const MEMORY_BANKS = ["memory-bank", ".memory-bank", "cline_docs"];

/** What a repository has that can be imported, in the order to import it: a Nauro project needs an empty record. */
export function findImports(repo: string): Importable[] {
  // A cloned repository must not lead out of itself, by a link or by the path in `.adr-dir`.
  const root = realpathSync(repo);
  const found = (kind: Importable["kind"], paths: string[]) => {
    const folders = paths
      .map((path) => join(root, path))
      .filter((folder) => existsSync(folder) && statSync(folder).isDirectory())
      .map((folder) => realpathSync(folder));
    return [...new Set(folders)]
      .filter((folder) => `${folder}${sep}`.startsWith(root + sep) && filesUnder(folder).some(isMarkdown))
      .map((folder) => ({ kind, folder }));
  };

  const nauro = nauroFolderOf(repo);
  // adr-tools notes its folder in this file.
  const noted = readTextFile(join(repo, ".adr-dir"))?.trim();
  const usual = ADR_PARENTS.flatMap((parent) => ADR_FOLDERS.map((name) => join(parent, name)));
  return [
    ...(nauro ? [{ kind: "nauro" as const, folder: nauro }] : []),
    ...found("adr", [...(noted ? [noted] : []), ...usual]),
    ...found("memory-bank", MEMORY_BANKS),
    ...found("openspec", ["openspec"]),
  ];
}
