import { bearer, type HostFacts, serversJson } from "../host-facts.ts";

export const facts: HostFacts<"gemini"> = {
  id: "gemini",
  title: "Gemini CLI",
  harnessFormats: [],
  remote: {
    where: "Add this to ~/.gemini/settings.json.",
    snippet: (name, url, hasToken) =>
      serversJson(name, { type: "http", url, ...(hasToken && bearer(`\${PRECEDENT_TOKEN}`)) }),
    signIn: "Then run /mcp auth with the server's name.",
  },
};
