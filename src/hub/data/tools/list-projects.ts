import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { requireClient } from "../clients.ts";
import { defineHubTool } from "../hub-tool.ts";
import { findProjects } from "../projects.ts";

export default defineHubTool({
  description: "List your projects on the hub. Pass one's name or id as `project` in other calls.",
  input: v.object({ client_id: v.optional(described(text(100), "Only this client's, by slug or id")) }),
  examples: [""],
  effect: "read",
  permission: "project:read",
  scope: "every",
  async run({ client_id: reference }, { database, actor }) {
    const client = reference === undefined ? undefined : await requireClient(database, actor, reference);
    const projects = await findProjects(database, actor);
    return { projects: projects.filter(({ client_id }) => !client || client_id === client.id) };
  },
  text: ({ projects }) =>
    projects
      .map(({ id, name, client, description }) =>
        [`- ${quoteLine(name)}`, id, client && `[client ${client}]`, description && quoteLine(description, 200)]
          .filter(Boolean)
          .join(" "),
      )
      .join("\n") || "No projects yet. create_project makes one.",
});
