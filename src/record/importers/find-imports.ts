import { existsSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { findLogs } from "../logs/find-logs.ts";
import { nauroFolderOf } from "./nauro/locate.ts";
import { filesUnder, isMarkdown } from "./source-files.ts";

export interface Importable {
  /** The flag of `precedent import` that takes it. */
  kind: "nauro" | "adr" | "memory-bank" | "openspec";
  folder: string;
}

const MEMORY_BANKS = ["memory-bank", ".memory-bank", "cline_docs"];

/** What a repository has that can be imported, in the order to import it: a Nauro project needs an empty record. */
export function findImports(repo: string): Importable[] {
  // A cloned repository must not lead out of itself by a link.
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
  return [
    ...(nauro ? [{ kind: "nauro" as const, folder: nauro }] : []),
    ...findLogs(root).map((log) => ({ kind: "adr" as const, folder: join(root, log) })),
    ...found("memory-bank", MEMORY_BANKS),
    ...found("openspec", ["openspec"]),
  ];
}
