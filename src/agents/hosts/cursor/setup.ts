import { join } from "node:path";
import { json } from "../config/json.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import type { HostSetup } from "../host-setup.ts";
import { withFrontMatter } from "../prompts.ts";
import { cursorHooks } from "./hooks.ts";

export const setup: HostSetup = {
  dialect: {
    mention: (skill) => `/${skill}`,
    delegate: "Start a role as the subagent of that name, in the foreground, and wait for its report.",
    roleExtension: "md",
    role: ({ name, description, readOnly, body }) =>
      withFrontMatter({ name, description, model: "inherit", readonly: readOnly }, body),
  },

  places({ userHome, platform, checkout }) {
    const folder = join(userHome, ".cursor");
    const everywhere = { syntax: json, preferred: true, shared: true };
    return {
      folder,
      skills: join(folder, "skills"),
      servers: [
        {
          ...everywhere,
          file: join(folder, "mcp.json"),
          servers: ["mcpServers"],
          defaults: { type: "stdio" },
          // Cursor may start the server in the home folder, and fills this in for each window.
          // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor's own syntax
          flags: ["--cwd", "${workspaceFolder}"],
        },
      ],
      hooks: [
        {
          ...everywhere,
          file: join(folder, "hooks.json"),
          flat: true,
          events: cursorHooks.events,
          command: platform === "win32" ? HOOK_COMMAND.powerShell : HOOK_COMMAND.posix,
        },
      ],
      approvals: [],
      nauro: checkout && { servers: join(checkout.root, ".cursor", "mcp.json") },
    };
  },

  obstacles: () => [],
};
