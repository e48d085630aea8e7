import { bearer, type HostFacts, serversJson } from "../host-facts.ts";

export const facts: HostFacts<"copilot"> = {
  id: "copilot",
  title: "Copilot",
  harnessFormats: [],
  remote: {
    where: "Add this to ~/.copilot/mcp-config.json.",
    snippet: (name, url, hasToken) =>
      serversJson(name, { type: "http", url, tools: ["*"], ...(hasToken && bearer(`\${PRECEDENT_TOKEN}`)) }),
    signIn: "Then sign in from /mcp.",
  },
};
