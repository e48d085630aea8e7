import { bearer, type HostFacts, serversJson } from "../host-facts.ts";

export const facts: HostFacts<"opencode"> = {
  id: "opencode",
  title: "OpenCode",
  harnessFormats: [],
  remote: {
    where: "Add this to opencode.json.",
    snippet: (name, url, hasToken) =>
      serversJson(name, { type: "remote", url, ...(hasToken && bearer("{env:PRECEDENT_TOKEN}")) }, "mcp"),
    signIn: "Then run opencode mcp auth with the server's name.",
  },
};
