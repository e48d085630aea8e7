import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { PrecedentError } from "../../lib/errors.ts";
import { addRepos } from "./create.ts";
import type { Home } from "./home.ts";
import type { Pointer } from "./pointer.ts";
import { isProjectId, type Project, updateRegistry } from "./registry.ts";

export function isRecordFolder(folder: string): boolean {
  return ["decisions", "project.md", "history/log.jsonl"].some((part) => existsSync(join(folder, part)));
}

/** Makes the record in `path` the one that a repository's pointer leads to. The record stays where it is. */
export async function connect(home: Home, { id, name, link }: Pointer, repo: string, path: string): Promise<Project> {
  if (!isRecordFolder(path)) {
    throw new PrecedentError("not_a_record", `${path} does not hold a record.`, {
      guidance: `Give the folder that has project.md and decisions/ in it, usually projects/${id} in a copy of the home folder.`,
    });
  }
  const folder = path === home.projectFolder(id) ? path : realpathSync.native(path);
  if (isProjectId(basename(folder)) && basename(folder) !== id) {
    throw new PrecedentError("other_project", `${folder} is the record of another project than ${id}.`);
  }
  await updateRegistry(home, ({ projects }) => {
    const repos = projects[id]?.repo_paths.filter((one) => existsSync(one)) ?? [];
    projects[id] = {
      name,
      ...projects[id],
      mode: projects[id]?.mode === "cloud" ? "cloud" : "local",
      repo_paths: repos,
      store_path: folder === home.projectFolder(id) ? undefined : folder,
    };
  });
  return addRepos(home, { id, name, folder, repos: [], link }, [repo]);
}
