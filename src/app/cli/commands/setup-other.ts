import * as v from "valibot";
import { serversJson } from "../../../agents/hosts/host-facts.ts";
import { SERVER_NAME } from "../../../agents/hosts/server-entry.ts";
import { setupContextAt } from "../../../agents/hosts/setup-context.ts";
import { listProjects } from "../../../core/projects/registry.ts";
import { findClaim } from "../../../core/projects/resolve.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Print the entry with which any MCP client starts the server. It writes nothing.",
  input: v.object({}),
  takesNoProject: true,
  examples: [""],
  async run(_input, { home, cwd }) {
    const { launcher } = setupContextAt(home, undefined);
    const repo = findClaim(home, listProjects(home), cwd)?.checkout.root;
    const [command, ...script] = launcher.command;
    const server = {
      command,
      // A desktop client starts its servers in a folder of its own.
      args: [...script, "serve", ...(repo ? ["--cwd", repo] : [])],
      ...(launcher.home && { env: { PRECEDENT_HOME: launcher.home } }),
    };
    const text = [
      "Add this server, which speaks over standard input and output, to your client's MCP settings:",
      serversJson(SERVER_NAME, server),
      repo
        ? "Leave out --cwd if the client starts its servers in the folder that you work in."
        : "It serves the project of the folder that it starts in. Run this in an adopted repository to tie it to that one.",
      "With no hooks, the model learns of decisions from AGENTS.md and by calling the tools. `precedent check-diff` checks its work.",
    ];
    return { text: text.join("\n\n"), json: { mcpServers: { [SERVER_NAME]: server } } };
  },
});
