import type { Host } from "../host.ts";
import { cursorHooks } from "./hooks.ts";

export const cursor: Host<"cursor"> = {
  id: "cursor",
  title: "Cursor",
  hooks: cursorHooks,
  harnesses: {
    formats: ["agent", "skill", "claude_code_plugin"],
    pluginSections: ["mcpServers"],
    loadPlaces: async () => (await import("./harnesses.ts")).harnessPlaces,
  },
  loadSetup: async () => (await import("./setup.ts")).setup,
};
