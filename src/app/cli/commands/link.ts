import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { chooseHub } from "../../../record/replicas/hub-calls.ts";
import { enter, linkProject } from "../../../record/replicas/link.ts";
import type { Place } from "../../../record/session/local-session.ts";
import { defineCommand } from "../command.ts";
import { keepInRepo } from "../in-repo.ts";
import { firstSync, SERVER_ARGUMENT, SHARE_LINK, withNext } from "../linking.ts";

export default defineCommand({
  description:
    "Put this project's record on a hub, for a team to share. The folder here stays, as a replica. Decisions that are in git stay there, and the hub gets a read-only copy.",
  input: v.object({
    cloud: flag("Has no effect. It is accepted because Nauro needs it"),
    server: SERVER_ARGUMENT,
    client: v.optional(described(v.string(), "The client that the project is for, by slug")),
  }),
  examples: ["", "--server https://hub.example.com --client acme"],
  async run(input, session) {
    const { project, checkout, following } = await session.locate(input as Place);
    const server = chooseHub(session.home, input.server ?? project.link?.server);
    // A clone that has its decisions in git works before this machine has heard of the project.
    if (checkout && project.isInRepo) await keepInRepo(session, checkout.root);
    else if (checkout && following) await enter(session.home, project, checkout.root);
    const linked = await linkProject(session.home, project, server, input.client);
    const result = await firstSync(session, linked, { isLinking: true });
    return project.link ? result : withNext(result, SHARE_LINK);
  },
});
