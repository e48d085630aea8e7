import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readJsonFile } from "../../lib/text-file.ts";
import type { Checkout } from "./checkout.ts";
import { pointerFile } from "./pointer.ts";

/**
 * What a path in `files_affected` may call this checkout: the `repo` in its pointer and the name of its `origin`,
 * which are the same in every clone, and the name of its main folder.
 */
export function repositoryNames({ root, git }: Checkout): string[] {
  const named = readJsonFile(pointerFile(root))?.repo;
  const isTop = git?.root === root;
  const folder = basename(isTop ? git.mainRoot : root);
  const origin = isTop ? originName(join(git.commonFolder, "config")) : undefined;
  return [named, origin, folder].filter((name) => typeof name === "string").map((name) => name.replace(/\.git$/, ""));
}

function originName(configFile: string): string | undefined {
  const config = existsSync(configFile) ? readFileSync(configFile, "utf8") : "";
  const url = /^\[remote "origin"\][^[]*?^[ \t]*url *= *(.+)/m.exec(config)?.[1];
  return url
    ?.split(/[/\\:"]/)
    .findLast((part) => part.trim() !== "" && part !== ".git")
    ?.trim();
}
