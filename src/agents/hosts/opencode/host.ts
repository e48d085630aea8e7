import type { Host } from "../host.ts";
import { facts } from "./facts.ts";
import { opencodeHooks } from "./hooks.ts";

export const opencode: Host<"opencode"> = {
  ...facts,
  hooks: opencodeHooks,
  loadSetup: async () => (await import("./setup.ts")).setup,
};
