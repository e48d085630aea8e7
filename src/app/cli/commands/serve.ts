import * as v from "valibot";
import { PROFILE_NAMES, Settings } from "../../../core/projects/settings.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Run the MCP server on standard input and output. Your agent's host starts it.",
  input: v.object({
    tool_profile: v.optional(
      described(v.picklist(PROFILE_NAMES), "Which tools to offer. Default: the setting server.tool_profile, else core"),
    ),
    agent_profile: v.optional(described(v.string(), "A profile of .precedent/agents.yaml, which takes tools away")),
    cwd: v.optional(
      v.pipe(v.string(), v.description("The folder to find the project from, for hosts that start servers elsewhere")),
    ),
    trial: flag("Do not count this run as a session, from which diff-since-last-session would start"),
    stdio: flag("The only transport, so it changes nothing"),
  }),
  examples: ["", "--tool-profile essential"],
  async run({ cwd, tool_profile: asked, agent_profile: agentProfile, trial: isTrial }, session) {
    const profile = asked ?? Settings.of(session.home).get("server.tool_profile");
    const { serveOverStdio } = await import("../../mcp/stdio.ts");
    // A host that does not know a variable passes it on as it is written.
    await serveOverStdio(session.home, cwd && !cwd.includes("${") ? cwd : session.cwd, {
      profile,
      agentProfile,
      isTrial,
    });
    return undefined;
  },
});
