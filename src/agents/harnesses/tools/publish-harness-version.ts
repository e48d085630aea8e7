import { ulid } from "ulid";
import * as v from "valibot";
import { described, parseInput, text } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { announceWaiting } from "../../../hub/data/webhook.ts";
import { Refusal } from "../../../lib/errors.ts";
import { HARNESS, VERSION, WRITES_HARNESSES } from "../arguments.ts";
import { createHarness, NEW_HARNESS } from "../hub/create.ts";
import { announceChange, awaitsAdmin, harnessToChange, needsApproval } from "../hub/harnesses.ts";
import { requireVersion, type Summary, versionsOf } from "../hub/versions.ts";
import { hashOf, MANIFEST, parseManifest } from "../manifest.ts";
import { publishedText } from "../published-text.ts";
import { risksOf, warningOf } from "../risks.ts";

export default defineHubTool({
  ...WRITES_HARNESSES,
  description: "Publish a version of a harness, which can never be changed. It may have to wait for approval.",
  input: v.object({
    harness_id: HARNESS,
    version: v.pipe(
      VERSION,
      v.check((version) => version !== "latest", "cannot be latest"),
    ),
    manifest: described(MANIFEST, "From build_harness_manifest_from_path"),
    manifest_hash: v.optional(described(text(100), "If given, the manifest must have it")),
    create: v.optional(
      described(v.omit(NEW_HARNESS, ["slug", "owner_user_id"]), "Adds the harness too, with harness_id as its slug"),
    ),
  }),
  positional: ["harness_id", "version"],
  examples: ["release-notes 1.0.0 --manifest @manifest.json"],
  async run({ harness_id: reference, version, manifest: given, manifest_hash: expected, create }, context) {
    const { database, member } = context;
    const manifest = parseManifest(given);
    const hash = hashOf(manifest);
    if (expected && expected !== hash) throw new Refusal("hash_mismatch", `The manifest's hash is ${hash}.`);
    const added = create && (await createHarness(context, parseInput(NEW_HARNESS, { ...create, slug: reference })));
    const harness = await harnessToChange(context, added?.id ?? reference);
    const { slug, visibility } = harness;
    context.target = `${slug} ${version}`;

    const earlier = (await versionsOf(database, [harness])).find((one) => one.version === version);
    if (earlier?.manifest_hash === hash && earlier.status !== "rejected") return { ...earlier, slug, visibility };
    if (earlier)
      throw new Refusal(
        "version_exists",
        `${context.target} is already ${earlier.status}, and a version never changes.`,
        {
          guidance: "Publish under a new version.",
        },
      );

    const { format, targets, components } = manifest;
    const warnings = risksOf(manifest).map(warningOf);
    const summary: Summary = { format, targets, component_count: components.length, warnings };
    const waits = awaitsAdmin(context, harness) || (await needsApproval(context, harness.project_id));
    await database
      .insertInto("harness_versions")
      .values({
        id: ulid(),
        harness_id: harness.id,
        version,
        status: waits ? "proposed" : "published",
        manifest: JSON.stringify(manifest),
        manifest_hash: hash,
        summary: JSON.stringify(summary),
        author_id: member.id,
        created_at: context.cause.time,
      })
      .execute();
    if (waits) {
      const items = [`The harness ${context.target}`];
      await announceWaiting(database, { projectId: harness.project_id ?? undefined, author: member.name, items });
    }
    await announceChange(context, harness);
    return { ...requireVersion(harness, await versionsOf(database, [harness]), version), slug, visibility };
  },
  text: publishedText,
});
