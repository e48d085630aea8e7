import { resolve } from "node:path";
import * as v from "valibot";
import {
  addRepos,
  createProject,
  defaultName,
  defaultRepo,
  documentsUnder,
  spansRepositories,
} from "../../../core/projects/create.ts";
import { assetPath } from "../../../core/projects/installation.ts";
import { listProjects } from "../../../core/projects/registry.ts";
import { projectNamed } from "../../../core/projects/resolve.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { updateAgentsFiles } from "../../../record/context/agents-file.ts";
import { defineCommand } from "../command.ts";
import { firstSync, SERVER_ARGUMENT, SHARE_LINK, withNext } from "../linking.ts";
import { printError } from "../terminal.ts";

export default defineCommand({
  description:
    "Start a project's record for this repository. It writes .precedent/config.json and a block in AGENTS.md; commit both.",
  input: v.object({
    name: v.optional(described(v.string(), "By default, the name of the repository's folder")),
    add_repo: v.optional(
      described(
        v.array(v.string()),
        "A repository to take instead of this one; it joins the project of that name if there is one",
      ),
    ),
    demo: flag("Fill it with a sample project"),
    in_repo: flag("Keep the record in the repository, where git shares it. An existing record is copied there"),
    cloud: flag("Put it on the hub that this machine is signed in to, as `link` does"),
    server: SERVER_ARGUMENT,
    force: flag("Take a repository that belongs to another project, whose record is kept"),
  }),
  positional: ["name"],
  takesNoProject: true,
  examples: ["", "shop --add-repo ../shop-api", "--demo", "--in-repo"],
  async run({ name: given, add_repo: added, demo, in_repo: inRepo, force, cloud, server }, session) {
    const { home, cwd } = session;
    const repos = added?.map((path) => resolve(cwd, path)) ?? [defaultRepo(cwd)];
    const name = given ?? (demo ? "demo-project" : defaultName(repos[0] ?? cwd));
    const projects = listProjects(home);
    const joins = added && given && !demo && projects.some((one) => one.name === given || one.id === given);
    if (inRepo && (joins || repos.length > 1)) throw spansRepositories();
    const hub = cloud ? (await import("../../../record/replicas/hub-calls.ts")).chooseHub(home, server) : undefined;
    const documents = demo ? documentsUnder(assetPath("demo")) : undefined;
    const project = inRepo
      ? await (await import("../in-repo.ts")).keepInRepo(session, repos[0] ?? cwd, {
          name: given ?? (demo ? name : undefined),
          documents,
          force,
        })
      : joins
        ? await addRepos(home, projectNamed(projects, name), repos, force)
        : await createProject(home, session.causeOf("init"), {
            name,
            repos,
            force,
            documents,
          });

    await session.inProject("init", { project: project.id, cwd: repos[0] }, async (context) => {
      await updateAgentsFiles(context, repos, true);
      for (const warning of context.warnings) printError(`Warning: ${warning}`);
    });
    if (hub) {
      const { linkProject } = await import("../../../record/replicas/link.ts");
      const linked = await linkProject(home, project, hub).catch((error: unknown) => {
        printError(`${project.name} was set up on this machine only. \`precedent link --cloud\` tries the hub again.`);
        throw error;
      });
      return withNext(await firstSync(session, linked, { isLinking: true }), SHARE_LINK);
    }
    const next = demo
      ? 'precedent check-decision "Run background jobs through Kafka"'
      : "precedent import --adr <folder>, or precedent note <a decision>";
    const lines = [
      `${joins ? "Added to" : inRepo ? "Set up" : "Created"} the project ${project.name} (${project.id}).`,
      `Record:      ${project.folder}`,
      ...project.repos.map((repo) => `Repository:  ${repo}`),
      ...(inRepo ? ["Commit:      .precedent/ and AGENTS.md"] : []),
      ...(joins ? [] : [`Next:        ${next}`]),
    ];
    return {
      text: lines.join("\n"),
      json: { id: project.id, name: project.name, store_path: project.folder, repo_paths: project.repos },
    };
  },
});
