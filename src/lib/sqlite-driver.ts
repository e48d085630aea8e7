import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as Driver from "@photostructure/sqlite";

const PACKAGE = "@photostructure/sqlite";
const ADDON = join(PACKAGE, "prebuilds", `${process.platform}-${process.arch}`, "@photostructure+sqlite.glibc.node");

/**
 * The package's entry adds nothing to its addon that we use, and finding and running it takes a third as long as Node's
 * start-up. It is left to choose only where the usual addon does not load, as with musl.
 */
function loadDriver(): typeof Driver {
  const load = createRequire(import.meta.filename);
  try {
    const places = load.resolve.paths(PACKAGE) ?? [];
    return load(places.map((folder) => join(folder, ADDON)).find(existsSync) ?? PACKAGE);
  } catch {
    return load(PACKAGE);
  }
}

export const { DatabaseSync } = loadDriver();
