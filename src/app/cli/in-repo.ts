import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { createProject, defaultName, type NewProject, spansRepositories } from "../../core/projects/create.ts";
import { RECORD_IN_REPO, readPointer } from "../../core/projects/pointer.ts";
import { listProjects, type Project } from "../../core/projects/registry.ts";
import { STAGING_FOLDER } from "../../core/store/paths.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { writeTextFile } from "../../lib/write-file.ts";
import { installMergeDriver } from "../../record/in-repo/merge-driver.ts";
import type { LocalSession } from "../../record/session/local-session.ts";

/**
 * Makes `repo` hold its project's record: a new one, a copy of the one that it has on this machine, or, in a clone,
 * the one that is already there. Doing it twice changes nothing.
 */
export async function keepInRepo(
  session: LocalSession,
  repo: string,
  { name, documents, force }: Partial<Pick<NewProject, "name" | "documents" | "force">> = {},
): Promise<Project> {
  const git = existsSync(repo) ? findGitCheckout(realpathSync.native(repo)) : undefined;
  if (!git)
    throw new PrecedentError("not_a_repository", `${repo} is not in a git repository.`, {
      guidance: "Run `git init` first.",
    });
  const pointer = force || session.home.liesIn(repo) ? undefined : readPointer(repo);
  const isSame = pointer && !documents && (name ?? pointer.name) === pointer.name;
  const start = isSame
    ? { id: pointer.id, name: pointer.name, documents: pointer.isInRepo ? {} : await documentsOf(session, repo) }
    : { name: name ?? defaultName(repo), documents };
  const project = await createProject(session.home, session.causeOf("init"), {
    ...start,
    repos: [repo],
    force,
    isInRepo: true,
  });
  const ignoreFile = join(project.folder, ".gitignore");
  if (!existsSync(ignoreFile)) writeTextFile(ignoreFile, `/${STAGING_FOLDER}/\n`);
  installMergeDriver(git);
  if (new Git(repo).attempt(["check-ignore", "--quiet", `${RECORD_IN_REPO}/project.md`]) !== undefined) {
    throw new Refusal(
      "record_ignored",
      `The record is in ${project.folder}, but git ignores it, so it would not be shared.`,
      {
        guidance: "Take .precedent out of .gitignore, then run this again.",
      },
    );
  }
  return project;
}

function documentsOf(session: LocalSession, repo: string): Promise<Record<string, string>> {
  return session.inProject("init", { cwd: repo }, async ({ store }, { project }) => {
    if (listProjects(session.home).some(({ id, repos }) => id === project.id && repos.length > 1))
      throw spansRepositories();
    await store.refresh();
    const documents: Record<string, string> = {};
    for (const path of await store.list()) documents[path] = (await store.read(path)) ?? "";
    return documents;
  });
}
