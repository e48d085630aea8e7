import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { readTextFile } from "../../lib/text-file.ts";
import { isLogFile } from "./log-files.ts";

const PARENTS = ["", "doc", "docs", "documentation", "architecture", "doc/architecture", "docs/architecture", "src"];
const FOLDERS = [
  "adr",
  "adrs",
  "decisions",
  "decision-records",
  "architecture-decisions",
  "architecture-decision-records",
];

/** The decision logs of a checkout: folders, or files that hold many decisions. Relative, with forward slashes. */
export function findLogs(repo: string): string[] {
  const root = realpathSync(repo);
  const noted = readTextFile(join(repo, ".adr-dir"))?.trim();
  const folders = [...(noted ? [noted] : []), ...PARENTS.flatMap((parent) => FOLDERS.map((name) => join(parent, name)))]
    .map((path) => join(root, path))
    .filter((folder) => existsSync(folder) && statSync(folder).isDirectory())
    .map((folder) => realpathSync(folder));
  return [...new Set(folders)]
    .filter((folder) => `${folder}${sep}`.startsWith(root + sep))
    .filter((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).some(isLogFile))
    .map((folder) => relative(root, folder).replaceAll(sep, "/") || ".");
}
