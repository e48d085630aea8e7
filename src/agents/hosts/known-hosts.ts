import { facts as claude } from "./claude-code/facts.ts";
import { facts as codex } from "./codex/facts.ts";
import { facts as copilot } from "./copilot/facts.ts";
import { facts as cursor } from "./cursor/facts.ts";
import { facts as gemini } from "./gemini/facts.ts";
import { facts as opencode } from "./opencode/facts.ts";

/** Apart from `hosts.ts` for the web app, which cannot load whole adapters. */
export const KNOWN_HOSTS = { claude, codex, cursor, copilot, gemini, opencode };

export type HostId = keyof typeof KNOWN_HOSTS;

export const DEFAULT_HOST_ID: HostId = claude.id;
