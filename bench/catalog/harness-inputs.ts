import type { Call } from "../../scripts/scratch-hub.ts";
import { digestOf } from "../../src/agents/harnesses/manifest.ts";
import { type Inputs, nothing, type Scene } from "./scene.ts";

export const HARNESS = "reviewer";
const CONFIG = { model: "made-up", permissions: { allow: ["Read"] } };
const INSTALL = { harness_id: HARNESS, version: "1.0.0", target_tool: "claude" };

/** What the member's checkout holds for these tools. */
export const HARNESS_FILES = { "reviewer.md": "Review the change.\n", "settings.json": JSON.stringify(CONFIG) };

function versionOf(harness: string, content: string, version = "1.0.0") {
  const file = { kind: "file", path: `${harness}.md`, media_type: "text/markdown", content };
  const manifest = {
    schema_version: "1.1",
    format: "agent",
    targets: ["claude"],
    components: [{ ...file, size_bytes: Buffer.byteLength(content), sha256: digestOf(content) }],
    provenance: { source: "bench" },
    security: { requires_approval: true },
  };
  return { harness_id: harness, version, manifest };
}

export async function publishHarness(call: Call, slug: string, content: string) {
  await call("create_harness", { slug, name: slug });
  const { manifest_hash } = await call("publish_harness_version", versionOf(slug, content));
  return { harness_id: slug, version: "1.0.0", manifest_hash };
}

const newHarness = ({ call, fresh, prose }: Scene) => publishHarness(call, fresh(), prose.sentences(20));
const proposed = (scene: Scene) => newHarness({ ...scene, call: scene.asAgent });
const review = () => ({ source_tool: "claude", file_name: "settings.json", config: CONFIG });

export const HARNESS_INPUTS: Inputs = {
  recommend_harnesses: nothing,
  list_harnesses: nothing,
  get_harness_version: () => ({ harness_id: HARNESS }),
  create_harness: ({ fresh, prose }) => ({ slug: fresh(), name: prose.words(3) }),
  publish_harness_version: ({ prose, next }) => versionOf(HARNESS, prose.sentences(20), `2.0.${next("version")}`),
  approve_harness_version: proposed,
  reject_harness_version: proposed,
  delete_harness: newHarness,
  build_harness_manifest_from_path: () => ({
    path: "reviewer.md",
    format: "agent",
    targets: ["claude"],
    source: "bench",
  }),
  plan_harness_install: () => INSTALL,
  apply_harness_install: async (scene) => ({ ...INSTALL, ...(await newHarness(scene)) }),
  record_harness_install: () => ({ ...INSTALL, result_status: "installed" }),
  create_harness_config_review: () => ({ source_tool: "claude", config_path: "settings.json" }),
  submit_harness_config_review: review,
  list_harness_config_reviews: nothing,
  async close_harness_config_review({ call }) {
    const submitted = await call<{ review: { id: string } }>("submit_harness_config_review", review());
    return { id: submitted.review.id, status: "approved" };
  },
};
