import * as v from "valibot";
import { flag } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { oneLine, plural } from "../../../lib/text.ts";
import { examineRecord, findingText } from "../../../record/context/examine.ts";
import { labelOf } from "../../../record/decisions/decision.ts";
import { findDefects } from "../../../record/decisions/defects.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { withSuccessor } from "../../../record/decisions/write.ts";
import { defineProjectCommand } from "../project-command.ts";
import { requireConsent } from "../terminal.ts";

interface Mend {
  path: string;
  successor: number;
}

export default defineProjectCommand({
  description: "Settle what a merge or a hand edit left half done, and list what needs a person.",
  input: v.object({ yes: flag("Do not ask first") }),
  short: { yes: "y" },
  examples: ["", "--yes"],
  operation: "repair",
  async run({ yes }, context, { checkout }) {
    const settled =
      context.call.isInRepo && checkout?.git
        ? await (await import("../settle-merge.ts")).settleMerge(context, checkout, yes)
        : undefined;
    const planned = await mendsOf(context);
    if (planned.length > 0) await requireConsent(`${planned.map(mendText).join("\n")}\nGo ahead?`, yes);
    const { mended } = await context.transact(async (draft) => {
      // The record may have changed while the question was open.
      const mends = (await mendsOf(context)).filter((mend) => planned.some((one) => mendText(one) === mendText(mend)));
      for (const { path, successor } of mends)
        draft.write(path, withSuccessor((await context.store.read(path)) ?? "", successor));
      draft.summary = plural(mends.length, "supersession");
      return { mended: mends };
    });
    const left = await examineRecord(context);
    const done = [
      ...(settled?.lines ?? []),
      ...(mended.length > 0 ? [`Finished ${plural(mended.length, "supersession")}.`] : []),
    ];
    const lines = [
      ...(done.length > 0 ? done : ["Nothing to repair automatically."]),
      ...(left.length > 0 ? ["These need a person:", ...left.map(findingText)] : []),
    ];
    return { text: lines.join("\n"), json: { repaired: mended, ...settled?.fields, findings: left } };
  },
});

async function mendsOf(context: ToolContext): Promise<Mend[]> {
  return findDefects(await context.collection(DECISIONS, context.call.record)).flatMap(({ path, successor }) =>
    successor === undefined ? [] : { path, successor },
  );
}

function mendText({ path, successor }: Mend): string {
  return `Mark ${oneLine(path)} as superseded by ${labelOf(successor)}.`;
}
