import * as v from "valibot";
import { HARNESS, INSTALL_SCOPE, TARGET } from "../../../agents/harnesses/arguments.ts";
import { installedHere } from "../../../agents/harnesses/local/status.ts";
import { uninstall } from "../../../agents/harnesses/local/uninstall.ts";
import { flag } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { PrecedentError, UsageError } from "../../../lib/errors.ts";
import { oneLine, plural } from "../../../lib/text.ts";
import { hubClientContextOf } from "../../catalog/run-as-hub-client.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Take a harness off this machine, and put back what it replaced.",
  input: v.object({
    harness: HARNESS,
    target: v.optional(TARGET),
    scope: v.optional(INSTALL_SCOPE),
    force: flag("Remove files that you have edited too. A copy of each is kept"),
  }),
  positional: ["harness"],
  examples: ["release-notes", "release-notes --target codex --scope user"],
  async run(input, session) {
    const { harness, target, scope, force } = input;
    const context = await hubClientContextOf(session, input);
    const found = installedHere(context).filter(
      (one) =>
        (one.slug === harness.toLowerCase() || one.harness_id === harness) &&
        one.target === (target ?? one.target) &&
        one.scope === (scope ?? one.scope),
    );
    const [installation, another] = found;
    if (!installation)
      throw new PrecedentError("not_found", `${quoteLine(harness)} is not installed here.`, {
        guidance: "`precedent harness status` lists what is.",
      });
    if (another) {
      const choices = found.map((one) => `${one.harness_id} --target ${one.target} --scope ${one.scope}`);
      throw new UsageError(`It is installed more than once. Name one: ${choices.join(", or ")}.`);
    }
    const { written, warnings } = await uninstall(context, installation, force);
    const lines = [`Uninstalled ${installation.slug}. ${plural(written.length, "file")} changed.`, ...warnings];
    return {
      text: lines.map((line) => oneLine(line)).join("\n"),
      json: { result_status: "uninstalled", written, warnings },
    };
  },
});
