import type { Host } from "../host.ts";
import { facts } from "./facts.ts";
import { geminiHooks } from "./hooks.ts";

export const gemini: Host<"gemini"> = {
  ...facts,
  hooks: geminiHooks,
  loadSetup: async () => (await import("./setup.ts")).setup,
};
