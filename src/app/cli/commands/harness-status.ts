import * as v from "valibot";
import { type Status, statusOf } from "../../../agents/harnesses/local/status.ts";
import { oneLine } from "../../../lib/text.ts";
import { hubClientContextOf } from "../../catalog/run-as-hub-client.ts";
import { defineCommand } from "../command.ts";

const STANDINGS: Record<Status["standing"], string> = {
  current: "up to date",
  outdated: "outdated",
  withdrawn: "withdrawn by the team",
  gone: "no longer on the hub",
  unknown: "installed",
};

export default defineCommand({
  description: "List the harnesses installed here, and which are outdated or locally changed.",
  input: v.object({}),
  examples: ["", "--json"],
  async run(input, session) {
    const status = await statusOf(await hubClientContextOf(session, input));
    const lines = status.harnesses.flatMap(({ slug, version, target, scope, standing, latest, changed }) => [
      `${slug} ${version} (${target}, ${scope}): ${STANDINGS[standing]}${latest && latest !== version ? `; the latest is ${oneLine(latest, 50)}` : ""}`,
      ...changed.map((file) => `  changed here: ${oneLine(file)}`),
    ]);
    const text = [...lines, ...status.warnings].join("\n");
    return { text: text || "None is installed here. `precedent list-harnesses` shows the team's.", json: status };
  },
});
