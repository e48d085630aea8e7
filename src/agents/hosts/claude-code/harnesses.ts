import { join } from "node:path";
import { FORMATS } from "../../harnesses/formats.ts";
import type { HarnessFile, HarnessPlaces } from "../host-harnesses.ts";
import { posixCommand } from "../shell.ts";
import { setup, userStateFile } from "./setup.ts";

export const harnessPlaces: HarnessPlaces = (format, { scope, root }, context) => {
  const isUser = scope === "user";
  const hostFolder = isUser ? setup.places(context).folder : join(root, ".claude");
  const [folder, settings] = [join(hostFolder, FORMATS[format].folder), join(hostFolder, "settings.json")];
  if (format === "hook") {
    // A project's settings may be committed, so they name no folder of this machine.
    const commandFor = ({ file, path }: HarnessFile) =>
      isUser ? posixCommand([file]) : `"$CLAUDE_PROJECT_DIR"/${posixCommand([`.claude/hooks/${path}`])}`;
    return { folder, hooks: { file: settings, commandFor } };
  }
  if (format === "claude_code_plugin") {
    const servers = isUser ? userStateFile(context) : join(root, ".mcp.json");
    return { folder, settingsFileFor: (section) => (section === "mcpServers" ? servers : settings) };
  }
  return { folder };
};
