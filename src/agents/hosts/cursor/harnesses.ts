import { join } from "node:path";
import { FORMATS } from "../../harnesses/formats.ts";
import type { HarnessPlaces } from "../host-harnesses.ts";
import { setup } from "./setup.ts";

export const harnessPlaces: HarnessPlaces = (format, { scope, root }, context) => {
  const hostFolder = scope === "user" ? setup.places(context).folder : join(root, ".cursor");
  const folder = join(hostFolder, FORMATS[format].folder);
  // Cursor takes a plugin's servers, and has no use for its file.
  if (format === "claude_code_plugin")
    return { folder, convert: () => [], settingsFileFor: () => join(hostFolder, "mcp.json") };
  return { folder };
};
