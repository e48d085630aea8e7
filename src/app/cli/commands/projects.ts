import * as v from "valibot";
import { listProjects, updateRegistry } from "../../../core/projects/registry.ts";
import { projectNamed } from "../../../core/projects/resolve.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { defineCommand } from "../command.ts";
import { requireConsent } from "../terminal.ts";

export default defineCommand({
  description: "List the projects on this machine, or forget one. Its record is kept.",
  input: v.object({
    action: v.optional(v.picklist(["list", "rm"]), "list"),
    id: v.optional(described(v.string(), "The project to forget, by id or name")),
    yes: flag("Do not ask first"),
  }),
  positional: ["action", "id"],
  short: { yes: "y" },
  takesNoProject: true,
  examples: ["", "rm shop"],
  async run({ action, id, yes }, { home }) {
    const projects = listProjects(home);
    if (action === "list") {
      const lines = projects.flatMap((project) => [
        `${project.id}  ${project.name}`,
        ...project.repos.map((repo) => `    ${repo}`),
      ]);
      return {
        text: lines.join("\n") || "No projects yet. Run `precedent adopt` in a repository.",
        json: projects.map((one) => ({
          id: one.id,
          name: one.name,
          mode: one.isInRepo ? "repo" : one.link ? "cloud" : "local",
          server_url: one.link?.server,
          store_path: one.folder,
          repo_paths: one.repos,
        })),
      };
    }
    if (!id) throw new UsageError("Name the project to forget.");
    const project = projectNamed(projects, id);
    await requireConsent(`Forget the project ${project.name}?`, yes);
    await updateRegistry(home, (registry) => delete registry.projects[project.id]);
    return {
      text: `Forgot ${project.name}. Its record is still in ${project.folder}; \`precedent reconnect\` in its repository brings it back.`,
      json: { id: project.id, store_path: project.folder },
    };
  },
});
