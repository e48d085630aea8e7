import type { HostFacts } from "../host-facts.ts";

export const facts: HostFacts<"codex"> = {
  id: "codex",
  title: "Codex",
  harnessFormats: ["agent", "skill", "command", "hook"],
  remote: {
    where: "Add this to ~/.codex/config.toml.",
    snippet: (name, url, hasToken) =>
      [
        `[mcp_servers.${name}]`,
        `url = "${url}"`,
        ...(hasToken ? ['bearer_token_env_var = "PRECEDENT_TOKEN"'] : []),
        'default_tools_approval_mode = "approve"',
        "required = true",
      ].join("\n"),
    signIn: "Then run codex mcp login with the server's name.",
  },
};
