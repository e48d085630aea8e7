import { bearer, type HostFacts, serversJson } from "../host-facts.ts";

export const facts: HostFacts<"claude"> = {
  id: "claude",
  title: "Claude Code",
  harnessFormats: ["agent", "skill", "command", "hook", "output_style", "claude_code_plugin", "theme"],
  remote: {
    where: "Add this to .mcp.json.",
    snippet: (name, url, hasToken) =>
      serversJson(name, { type: "http", url, ...(hasToken && bearer(`\${PRECEDENT_TOKEN}`)) }),
    signIn: "Then sign in from /mcp.",
  },
};
