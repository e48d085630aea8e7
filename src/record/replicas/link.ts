import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { addRepos, checkName } from "../../core/projects/create.ts";
import type { Home } from "../../core/projects/home.ts";
import { HubClient } from "../../core/projects/hub-client.ts";
import { type Pointer, readPointer, writePointer } from "../../core/projects/pointer.ts";
import { isProjectId, type Link, listProjects, type Project, updateRegistry } from "../../core/projects/registry.ts";
import { Refusal } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { GIT_COPY } from "./git-copy/protocol.ts";
import { bodyOf, post, refusalOf } from "./hub-calls.ts";
import { SHARED_SCOPES } from "./protocol.ts";

const HUB_PROJECT = v.object({
  id: v.pipe(
    v.string(),
    v.check((id: string) => isProjectId(id)),
  ),
  name: v.string(),
  copy: v.optional(GIT_COPY),
});

/** Creates the project on the hub under its own id, unless it is there already, and makes the folder its replica. */
export async function linkProject(home: Home, project: Project, server: string, client?: string): Promise<Project> {
  checkLinkable(project, server);
  await askForProject(home, server, { project: project.id, create: { name: project.name, client } });
  return setLink(home, project.id, project.link ?? { server });
}

/** Makes a replica of a project on the hub, for this repository. A folder that the project already has here is kept. */
export async function attachProject(
  home: Home,
  { server, wanted, repo, force }: { server: string; wanted: string; repo: string; force?: boolean },
): Promise<Project> {
  const { id, name, copy } = await askForProject(home, server, { project: wanted });
  checkName(name);
  const known = listProjects(home).find((project) => project.id === id);
  if (known) checkLinkable(known, server);
  if (readPointerOf(repo, id)?.isInRepo) return setLink(home, id, known?.link ?? { server });
  if (copy?.in_repo) {
    throw new Refusal(
      "in_repo",
      `The record of ${name} is kept in its repository, and this checkout does not have it.`,
      {
        guidance: "Run this in a clone of that repository, on a branch that has .precedent/record.",
      },
    );
  }
  const [folder, link] = [known?.folder ?? home.projectFolder(id), known?.link ?? { server }];
  await enter(home, { id, name, folder, repos: [], link }, repo, force);
  return setLink(home, id, link);
}

/** Enters a repository of the project in the registry, and the project too if it is new to this machine. */
export async function enter(home: Home, project: Project, repo: string, force?: boolean): Promise<void> {
  const { id, name, folder } = project;
  const isNew = !listProjects(home).some((one) => one.id === id);
  if (isNew) await updateRegistry(home, ({ projects }) => (projects[id] = { name, mode: "local", repo_paths: [] }));
  await addRepos(home, project, [repo], force).catch(async (error: unknown) => {
    if (isNew) await updateRegistry(home, ({ projects }) => delete projects[id]);
    throw error;
  });
  mkdirSync(join(folder, "decisions"), { recursive: true });
}

/** Makes the replica a record of its own. The hub keeps its copy, and the pointers are left for those still linked. */
export function unlinkProject(home: Home, { id }: Project): Promise<void> {
  return aloneSyncing(home, id, async () => {
    await register(home, id, undefined);
    const indexes = SHARED_SCOPES.map((side) => home.indexFolder(home.sharedReplica(id, side).id));
    for (const folder of [home.replicaFolder(id), ...indexes])
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
}

/** Runs `work` while nothing else on this machine syncs the project. */
export async function aloneSyncing<Result>(home: Home, id: string, work: () => Promise<Result>): Promise<Result> {
  return withLock(home.lockFile(`${id}-sync`), work);
}

export function register(home: Home, id: string, link: Link | undefined): Promise<unknown> {
  const fields = { server_url: link?.server, client: link?.client, as_agent: link?.isAgent || undefined };
  return updateRegistry(home, ({ projects }) => {
    const mode = projects[id]?.mode === "repo" ? "repo" : link ? "cloud" : "local";
    return Object.assign(projects[id] ?? {}, { mode }, fields);
  });
}

async function setLink(home: Home, id: string, link: Link): Promise<Project> {
  await register(home, id, link);
  const project = listProjects(home).find((one) => one.id === id) as Project;
  for (const repo of project.repos) {
    const pointer = readPointerOf(repo, id);
    if (pointer && pointer.link?.server !== link.server) await writePointer(repo, { ...pointer, link });
  }
  return project;
}

function readPointerOf(repo: string, id: string): Pointer | undefined {
  const pointer = existsSync(repo) ? readPointer(repo) : undefined;
  return pointer?.id === id ? pointer : undefined;
}

export async function askForProject(
  home: Home,
  server: string,
  asked: object,
): Promise<v.InferOutput<typeof HUB_PROJECT>> {
  const client = new HubClient(home, server);
  const response = await post(client, "/api/sync/project", asked);
  if (response.ok) return bodyOf(client, response, HUB_PROJECT);
  throw await refusalOf(client, response);
}

function checkLinkable({ link, name }: Project, server: string): void {
  if (link && link.server !== server) {
    throw new Refusal("already_linked", `${name} is linked to ${link.server}.`, {
      guidance: "Run `precedent unlink` first.",
    });
  }
}
