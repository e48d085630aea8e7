import { existsSync, readdirSync } from "node:fs";

/** What setup may put in a host's folder. */
const WRITTEN = ["agents", "skills", "config.toml", "hooks.json", "mcp.json", "settings.json", ".DS_Store"];

/** Whether a host has been used on this machine: it then keeps its login, sessions or logs in its folder too. */
export function hasRun(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).some((name) => !WRITTEN.includes(name));
}
