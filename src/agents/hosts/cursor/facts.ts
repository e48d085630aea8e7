import { bearer, type HostFacts, serversJson } from "../host-facts.ts";

export const facts: HostFacts<"cursor"> = {
  id: "cursor",
  title: "Cursor",
  harnessFormats: ["agent", "skill", "claude_code_plugin"],
  remote: {
    where: "Add this to .cursor/mcp.json.",
    snippet: (name, url, hasToken) => serversJson(name, { url, ...(hasToken && bearer(`\${env:PRECEDENT_TOKEN}`)) }),
    signIn: "Then sign in when Cursor asks.",
  },
};
