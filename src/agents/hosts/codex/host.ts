import { COMMON_EVENT_NAMES } from "../claude-code/hooks.ts";
import type { Host } from "../host.ts";
import { facts } from "./facts.ts";
import { codexHooks } from "./hooks.ts";

export const codex: Host<"codex"> = {
  ...facts,
  hooks: codexHooks,
  harnesses: {
    hookEvents: [...COMMON_EVENT_NAMES, "Interrupt"],
    loadPlaces: async () => (await import("./harnesses.ts")).harnessPlaces,
  },
  loadSetup: async () => (await import("./setup.ts")).setup,
  driver: {
    loginFiles: [".codex/auth.json"],
    load: async () => (await import("./driver.ts")).driver,
  },
};
