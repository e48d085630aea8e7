import type { Host } from "../host.ts";
import { facts } from "./facts.ts";
import { cursorHooks } from "./hooks.ts";

export const cursor: Host<"cursor"> = {
  ...facts,
  hooks: cursorHooks,
  harnesses: {
    pluginSections: ["mcpServers"],
    loadPlaces: async () => (await import("./harnesses.ts")).harnessPlaces,
  },
  loadSetup: async () => (await import("./setup.ts")).setup,
};
