import { mkdirSync } from "node:fs";
import { PrecedentError } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import type { Home } from "./home.ts";

export interface Registration {
  name: string;
  mode: "local" | "repo" | "cloud";
  repo_paths: string[];
  /** Where the record lies, if not under the home folder. */
  store_path?: string;
  /** In a linked project, the fields of `Link`. */
  server_url?: string;
  client?: string;
  as_agent?: boolean;
}

/** What ties a project to a hub. Its folder is then a replica, unless it is in a repository: that the hub copies. */
export interface Link {
  server: string;
  /** The client that the project is for, by slug. */
  client?: string;
  /** The hub knows this machine's login as an agent member. */
  isAgent?: boolean;
}

export interface Registry {
  projects: Record<string, Registration>;
  schema_version: 2;
}

export interface Project {
  id: string;
  name: string;
  /** The folder that holds the record. */
  folder: string;
  repos: string[];
  /** The folder is in a checkout, and git shares it. */
  isInRepo?: boolean;
  link?: Link;
}

export function isProjectId(id: unknown): id is string {
  return typeof id === "string" && /^[0-9A-Z]{26}$/.test(id);
}

export function readRegistry(home: Home): Registry {
  const registry = readJsonFile(home.registryFile) ?? { projects: {}, schema_version: 2 };
  const fault = faultOf(registry);
  if (!fault) return registry as unknown as Registry;
  throw new PrecedentError("unreadable", `${home.registryFile} is damaged: ${fault}.`, {
    guidance: "It was left as it is. Mend it, or move it away and run `precedent reconnect` in each repository.",
  });
}

export function listProjects(home: Home): Project[] {
  return Object.entries(readRegistry(home).projects).map(([id, entry]) => {
    const { name, mode, repo_paths, store_path, server_url: server, client, as_agent: isAgent } = entry;
    return {
      id,
      name,
      folder: store_path ?? home.projectFolder(id),
      repos: repo_paths,
      ...(mode === "repo" && { isInRepo: true }),
      ...(mode !== "local" && typeof server === "string" && { link: { server, client, isAgent } }),
    };
  });
}

/** Changes the registry with no other writer. Keys that this version does not know are kept. */
export async function updateRegistry<Result>(
  home: Home,
  change: (registry: Registry) => Result | Promise<Result>,
): Promise<Result> {
  const { writeJsonFile } = await import("../../lib/write-file.ts");
  mkdirSync(home.path, { recursive: true, mode: 0o700 });
  return withLock(home.lockFile("registry"), async () => {
    const registry = readRegistry(home);
    const result = await change(registry);
    writeJsonFile(home.registryFile, registry);
    return result;
  });
}

function faultOf({ projects, schema_version: version }: Record<string, unknown>): string | undefined {
  if (version !== 2) return `its schema_version is ${JSON.stringify(version)}, not 2`;
  if (typeof projects !== "object" || projects === null || Array.isArray(projects))
    return "it has no `projects` object";
  for (const [id, entry] of Object.entries(projects as Record<string, Partial<Registration> | null>)) {
    if (!isProjectId(id)) return `${JSON.stringify(id)} is not a project id`;
    const paths = Array.isArray(entry?.repo_paths) ? entry.repo_paths : [undefined];
    const texts = [entry?.name, entry?.store_path ?? "", ...paths];
    if (texts.some((text) => typeof text !== "string")) return `project ${id} needs a name and a list of repo_paths`;
  }
  return undefined;
}
