import type { Host } from "../host.ts";
import { facts } from "./facts.ts";
import { copilotHooks } from "./hooks.ts";

export const copilot: Host<"copilot"> = {
  ...facts,
  hooks: copilotHooks,
  loadSetup: async () => (await import("./setup.ts")).setup,
};
