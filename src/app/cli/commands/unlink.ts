import * as v from "valibot";
import { Refusal } from "../../../lib/errors.ts";
import { unlinkProject } from "../../../record/replicas/link.ts";
import type { Place } from "../../../record/session/local-session.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Stop syncing this project on this machine. The folder here and the hub's copy both stay.",
  input: v.object({}),
  examples: [""],
  async run(input, session) {
    const { project } = await session.locate(input as Place);
    if (!project.link) throw new Refusal("not_linked", `${project.name} is not linked to a hub.`);
    await unlinkProject(session.home, project);
    return {
      text: `${project.name} is no longer linked to ${project.link.server}. Its record is in ${project.folder}.`,
      json: {
        id: project.id,
        name: project.name,
        store_path: project.folder,
        mode: project.isInRepo ? "repo" : "local",
      },
    };
  },
});
