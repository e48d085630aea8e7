import { FORGE_FLAGS } from "../../../agents/forges/flags.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Finish the tasks whose pull requests were merged, and send those that were closed to a person.",
  input: FORGE_FLAGS,
  examples: [""],
  async run({ forge: kind, forge_url, ...place }, session) {
    const [{ forgeFor, repositoryOf }, { HubTools }, { PullRequestWatch }, { hubFor }] = await Promise.all([
      import("../../../agents/forges/find-forge.ts"),
      import("../../../agents/supervisor/hub.ts"),
      import("../../../agents/supervisor/pull-request-watch.ts"),
      import("../../catalog/forward.ts"),
    ]);
    const forge = forgeFor(await repositoryOf(session.cwd, { forge: kind, forge_url }));
    const { client, body } = await hubFor(session, place);
    const hub = new HubTools(client, (body.project ?? body.project_id) as string | undefined);
    const changes: string[] = [];
    const isComplete = await new PullRequestWatch(forge, hub, hub, (line) => changes.push(line)).followAll();
    return { text: changes.join("\n") || "No pull request has changed.", json: { changes }, failed: !isComplete };
  },
});
