import type { Checkout } from "../../core/projects/checkout.ts";
import { recordInRepo } from "../../core/projects/pointer.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import { oneLine, plural } from "../../lib/text.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { nextUnusedNumber } from "../../record/decisions/numbers.ts";
import { planSettlement } from "../../record/in-repo/settlement.ts";
import type { Renumbered } from "../../record/merge/renumber.ts";
import { requireConsent } from "./terminal.ts";

/** The part of `repair` for a record kept in git. It changes the working tree, and leaves staging to the person. */
export async function settleMerge(
  context: ToolContext,
  checkout: Checkout,
  yes: boolean | undefined,
): Promise<{ lines: string[]; fields: object }> {
  const unused = await nextUnusedNumber(context, await context.collection(DECISIONS, context.call.record));
  const plan = await planSettlement(context.store, new Git(recordInRepo(checkout.root)), unused);
  const { merged, copies, renumbered, followed, unsure, writes } = plan;
  const fields = { merged, copies, renumbered, followed, unsure };
  const toCheck = unsure.map((place) => `Check ${oneLine(place)}: it may mean the renumbered one, and is unchanged.`);
  if (writes.size === 0) return { lines: toCheck, fields };
  const steps = [
    ...merged.map((path) => `Merge both sides of ${oneLine(path)}.`),
    ...copies.map(({ from, into }) => `Merge ${oneLine(from)} into ${oneLine(into)}, which is the same decision.`),
    ...renumbered.map(renumberedText),
    ...followed.map((path) => `References in ${oneLine(path)} follow.`),
  ];
  await requireConsent(`${steps.join("\n")}\nGo ahead?`, yes);
  await context.transact(async (draft) => {
    for (const [path, text] of writes) {
      if ((await context.store.read(path)) !== plan.before.get(path))
        throw new Refusal("stale_revision", `${path} changed meanwhile.`, { guidance: "Run this again." });
      draft.writes.set(path, text);
    }
    draft.summary = plural(writes.size, "file");
    return {};
  });
  const next = `Changed ${plural(writes.size, "file")}. Look them over, then \`git add .precedent\`.`;
  return { lines: [...steps, ...toCheck, next], fields };
}

function renumberedText({ kind, from, to, path }: Renumbered): string {
  const [before, after] = [from, to].map((number) => (kind === "D" ? labelOf(number) : `Q${number}`));
  return `The later ${before} becomes ${after} (${oneLine(path)}).`;
}
