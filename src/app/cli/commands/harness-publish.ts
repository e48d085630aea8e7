import { basename, dirname } from "node:path";
import * as v from "valibot";
import { HARNESS, SLUG, TARGET, VERSION, VISIBILITY } from "../../../agents/harnesses/arguments.ts";
import { FORMAT_NAMES, type Format, isAlwaysExecutable } from "../../../agents/harnesses/formats.ts";
import type { Listed } from "../../../agents/harnesses/hub/listing.ts";
import { buildManifest, existingPath } from "../../../agents/harnesses/local/build.ts";
import { hashOf } from "../../../agents/harnesses/manifest.ts";
import { type Published, publishedText } from "../../../agents/harnesses/published-text.ts";
import { risksOf, warningOf } from "../../../agents/harnesses/risks.ts";
import { targetsOf } from "../../../agents/harnesses/targets.ts";
import { DEFAULT_HOST } from "../../../agents/hosts/hosts.ts";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import type { HubClientContext } from "../../../core/tools/hub-client-tool.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal, UsageError } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { hubClientContextOf } from "../../catalog/run-as-hub-client.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Share an agent, skill, command, hook, output style, plugin or theme with the team.",
  input: v.object({
    kind: v.picklist(FORMAT_NAMES),
    path: described(filledText(4096), "A file, or a folder of them"),
    version: VERSION,
    slug: v.optional(described(SLUG, "By default the file's or folder's name")),
    to: v.optional(described(HARNESS, "Add the version to this harness, by id or slug. Needed for another member's")),
    target: v.optional(
      described(
        v.array(TARGET),
        `By default ${DEFAULT_HOST.id} for a hook or plugin, else every host that has the kind`,
      ),
    ),
    name: v.optional(described(filledText(100), "For a new harness")),
    description: v.optional(described(text(2000), "For a new harness")),
    visibility: v.optional(VISIBILITY),
  }),
  needsHub: true,
  positional: ["kind", "path", "version"],
  examples: ["skill .claude/skills/release-notes 1.0.0", "hook scripts/no-force-push.sh 1.0.0 --visibility org"],
  async run(input, session) {
    const { kind: format, version, description, visibility } = input;
    if (input.to && (input.slug || visibility))
      throw new UsageError("--to names a harness that exists, so it takes no --slug or --visibility.");
    const { cwd, root, callHub } = await hubClientContextOf(session, input);
    const path = existingPath(cwd, input.path);
    // What these do depends on the host, so their author must say that they work elsewhere.
    const targets = input.target ?? (isAlwaysExecutable(format) ? [DEFAULT_HOST.id] : targetsOf(format));
    const { manifest, left_out: leftOut } = buildManifest(path, { format, targets, source: basename(root) || "local" });
    const slug = input.slug ?? slugOf(path);

    const existing = input.to ? { id: input.to } : await ownHarness(callHub, slug, format, visibility);
    const published = await callHub("publish_harness_version", {
      harness_id: existing?.id ?? slug,
      create: existing ? undefined : { name: input.name ?? slug, description, visibility },
      version,
      manifest,
      manifest_hash: hashOf(manifest),
    });
    const lines = [
      oneLine(publishedText(published as unknown as Published)),
      ...(leftOut.length > 0 ? [`Left out: ${oneLine(leftOut.join(", "), 500)}`] : []),
      ...risksOf(manifest).map((risk) => `Whoever installs it must confirm that ${warningOf(risk)}`),
    ];
    return { text: lines.join("\n"), json: { ...published, left_out: leftOut } };
  },
});

/** Slugs are taken from file names, so two unrelated things can meet under one. */
async function ownHarness(
  callHub: HubClientContext["callHub"],
  slug: string,
  format: Format,
  visibility: Listed["visibility"] | undefined,
): Promise<Listed | undefined> {
  const [listed, caller] = await Promise.all([callHub("list_harnesses", {}), callHub("whoami", {})]);
  const { id: me } = caller.member as { id: string };
  // An admin also sees other members' private ones.
  const namesakes = (listed.harnesses as Listed[]).filter(
    (one) => one.slug === slug && (one.visibility !== "private" || one.owner_user_id === me),
  );
  const [existing, another] = namesakes.filter(
    (one) => one.visibility === (visibility ?? one.visibility) && (one.latest_version?.format ?? format) === format,
  );
  if (another) throw new UsageError(`Several harnesses are called ${slug}. Say which with --project or --visibility.`);
  if (existing && existing.owner_user_id !== me)
    throw new Refusal(
      "duplicate",
      `The harness ${slug} belongs to ${quoteLine(existing.owner)}. Nothing was published.`,
      {
        guidance: `If this is its next version, pass --to ${existing.id}. If it is something else, pass another --slug.`,
      },
    );
  if (existing || namesakes.length === 0) return existing;
  throw new Refusal("duplicate", `There is already a harness ${slug}, of another kind or visibility.`, {
    guidance: "Pass another --slug.",
  });
}

function slugOf(path: string): string {
  const name = basename(/[\\/]skill\.md$/i.test(path) ? dirname(path) : path).replace(/\.(?:md|sh|json)$/i, "");
  return name
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, "-")
    .replace(/^-|-$/g, "");
}
