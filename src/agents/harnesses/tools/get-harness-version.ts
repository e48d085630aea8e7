import * as v from "valibot";
import { flag } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import type { TeamDatabase } from "../../../hub/data/database/team-database.ts";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { plural } from "../../../lib/text.ts";
import { READS_HARNESSES, VERSION_ARGUMENTS } from "../arguments.ts";
import { filesOf } from "../files.ts";
import { requireHarness } from "../hub/harnesses.ts";
import { latestOf, manifestOf, requireVersion, versionsOf } from "../hub/versions.ts";

export default defineHubTool({
  ...READS_HARNESSES,
  description: "Show one version of a harness: its format, hosts, hash and what it can run.",
  input: v.object({ ...VERSION_ARGUMENTS, include_manifest: flag("Its files too") }),
  positional: ["harness_id", "version"],
  examples: ["release-notes", "release-notes 1.2.0 --include-manifest"],
  async run({ harness_id: reference, version: wanted, include_manifest: withFiles }, context) {
    const { database } = context;
    const harness = await requireHarness(context, reference);
    const versions = await versionsOf(database, [harness]);
    const version = requireVersion(harness, versions, wanted);
    return {
      ...version,
      harness,
      latest: latestOf(versions)?.version ?? null,
      versions: versions.map(({ version, status, created_at }) => ({ version, status, created_at })),
      installed_by: await usersOf(database, harness.id),
      manifest: withFiles ? await manifestOf(database, version) : undefined,
    };
  },
  text(shown) {
    const { harness, version, status, author, reason, format, targets, warnings, manifest } = shown;
    const files = manifest ? filesOf(manifest) : [];
    const cut = { maxLength: Math.floor(MAX_REPLY_LENGTH / (files.length + 1)), rest: () => "the JSON reply has them" };
    return [
      `${harness.slug} ${version}, by ${quoteLine(author)}, is ${status}.${reason ? ` ${quoteLine(reason)}` : ""}`,
      `Format ${format} for ${targets.join(", ")}; ${plural(shown.component_count, "component")}; ${shown.manifest_hash}`,
      ...warnings.map((warning) => `Executable: ${quoteLine(warning)}`),
      ...files.map(({ path, content }) => `\n${quoteLine(path)}\n${quoteBlock(content, cut)}`),
    ].join("\n");
  },
});

/** Each member whose last word on this harness, for some host and scope, was that they installed it. */
async function usersOf(database: TeamDatabase, harnessId: string): Promise<{ name: string; version: string }[]> {
  const reports = await database
    .selectFrom("harness_installs as install")
    .innerJoin("harness_versions", "harness_versions.id", "version_id")
    .innerJoin("members", "members.id", "member_id")
    .select(["member_id", "members.name", "version", "target", "scope", "install.status"])
    .where("harness_id", "=", harnessId)
    .where("install.status", "!=", "failed")
    .orderBy("install.id")
    .execute();
  const last = new Map(reports.map((report) => [`${report.member_id} ${report.target} ${report.scope}`, report]));
  const installed = [...last.values()].filter(({ status }) => status === "installed");
  return [...new Map(installed.map(({ member_id, name, version }) => [member_id, { name, version }])).values()];
}
