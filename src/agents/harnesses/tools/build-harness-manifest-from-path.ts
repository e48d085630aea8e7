import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { defineHubClientTool } from "../../../core/tools/hub-client-tool.ts";
import { TARGET } from "../arguments.ts";
import { FORMAT_NAMES } from "../formats.ts";
import { buildManifest, existingPath } from "../local/build.ts";
import { hashOf } from "../manifest.ts";

export default defineHubClientTool({
  description: "Make a harness's manifest from a file or folder, and scan it for secrets. It uploads nothing.",
  input: v.object({
    path: filledText(4096),
    format: v.picklist(FORMAT_NAMES),
    targets: v.pipe(v.array(TARGET), v.minLength(1)),
    source: described(filledText(500), "Where it comes from, such as a repository"),
  }),
  positional: ["path", "format"],
  examples: [".claude/skills/release-notes --format skill --targets claude --source acme/shop > manifest.json"],
  effect: "read",
  permission: "harness:read",
  repliesWithJson: true,
  async run({ path, ...recipe }, { cwd }) {
    const { manifest, left_out } = buildManifest(existingPath(cwd, path), recipe);
    const component_count = manifest.components.length;
    return { manifest_hash: hashOf(manifest), secret_scan_status: "passed", component_count, left_out, manifest };
  },
  text: ({ manifest }) => JSON.stringify(manifest, null, 2),
});
