import type { Host } from "../host.ts";
import { facts } from "./facts.ts";
import { COMMON_EVENT_NAMES, claudeHooks } from "./hooks.ts";

const OWN_EVENT_NAMES = `Setup UserPromptExpansion PermissionDenied PostToolUseFailure PostToolBatch Notification
  MessageDisplay TaskCreated TaskCompleted StopFailure TeammateIdle InstructionsLoaded ConfigChange CwdChanged
  DirectoryAdded FileChanged WorktreeCreate WorktreeRemove Elicitation ElicitationResult`.split(/\s+/);

export const claudeCode: Host<"claude"> = {
  ...facts,
  nauroName: "claude-code",
  hooks: claudeHooks,
  harnesses: {
    hookEvents: [...COMMON_EVENT_NAMES, ...OWN_EVENT_NAMES],
    pluginSections: ["extraKnownMarketplaces", "enabledPlugins", "mcpServers"],
    loadPlaces: async () => (await import("./harnesses.ts")).harnessPlaces,
  },
  loadSetup: async () => (await import("./setup.ts")).setup,
  driver: {
    loginFiles: [".claude/.credentials.json"],
    load: async () => (await import("./driver.ts")).driver,
  },
};
