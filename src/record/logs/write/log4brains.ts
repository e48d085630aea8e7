import { join, posix } from "node:path";
import { parseDocument } from "yaml";
import { readTextFile } from "../../../lib/text-file.ts";

/** What Log4brains puts before the slugs of this log: a package's name and a slash, or nothing. Absent if it is not used. */
export function log4brainsPrefixOf(root: string, log: string): string | undefined {
  const text = readTextFile(join(root, ".log4brains.yml"));
  if (text === undefined) return undefined;
  const packages: unknown = parseDocument(text, { logLevel: "silent" }).toJS()?.project?.packages;
  const own = [packages ?? []].flat().find((one) => posix.join(String(Object(one).adrFolder), ".") === log);
  return own ? `${Object(own).name}/` : "";
}
