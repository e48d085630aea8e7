import { monotonicFactory } from "ulid";
import * as v from "valibot";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { HARNESS, INSTALL_ARGUMENTS, VERSION, WRITES_HARNESSES } from "../arguments.ts";
import { announceChange, requireHarness } from "../hub/harnesses.ts";
import { requireVersion, versionsOf } from "../hub/versions.ts";

const nextId = monotonicFactory();

export default defineHubTool({
  ...WRITES_HARNESSES,
  permission: "harness:own",
  description: "Tell the hub how installing a harness went. Installing and uninstalling do this themselves.",
  input: v.object({
    ...INSTALL_ARGUMENTS,
    harness_id: HARNESS,
    version: VERSION,
    result_status: v.picklist(["installed", "failed", "uninstalled"]),
  }),
  positional: ["harness_id", "version"],
  examples: ["release-notes 1.0.0 --target-tool claude --result-status uninstalled"],
  async run(
    { harness_id: reference, version, target_tool: target, target_scope: scope, result_status: status },
    context,
  ) {
    const { database, member, cause } = context;
    const harness = await requireHarness(context, reference);
    const { id: version_id } = requireVersion(harness, await versionsOf(database, [harness]), version);
    const report = { id: nextId(), version_id, member_id: member.id, target, scope, status, time: cause.time };
    await database.insertInto("harness_installs").values(report).execute();
    context.target = `${harness.slug} ${version} ${status}`;
    await announceChange(context, harness);
    return { approval_id: report.id };
  },
  text: ({ approval_id: id }) => `Recorded as ${id}.`,
});
