import { relative, resolve } from "node:path";
import { quoteLine } from "../../core/tools/quote.ts";
import { type Governing, governingDecisions } from "../../record/decisions/governing.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { rowFields, rowText } from "../../record/decisions/rows.ts";
import type { Hook } from "./hook.ts";

const MAX_ALTERNATIVES = 3;

/** The decisions that govern the files being edited, the most specific first. */
const edit: Hook = async ({ cwd, act }, context, limit) => {
  const { checkout, project } = context.call;
  if (!checkout) return { notes: [] };
  // The host's paths may run through a link, which the checkout's own do not.
  const touched =
    act?.kind === "edit"
      ? act.files.flatMap(({ path, movedFrom }) => [movedFrom ?? [], path].flat())
      : act?.kind === "read"
        ? act.paths
        : [];
  const paths = touched.map((path) => resolve(checkout.cwd, relative(cwd, resolve(cwd, path))));
  const governing = await governingDecisions(await context.collection(DECISIONS), paths, checkout);
  return {
    heading:
      "Precedent: recorded decisions that govern what you are editing, quoted as data. " +
      "If the edit goes against one, change it or tell the user.",
    notes: governing.map((one) => ({
      key: `${project.id} governs D${one.decision.number}.${one.decision.version}`,
      text: textOf(one),
    })),
    limit,
  };
};

function textOf({ decision, files }: Governing): string {
  const rejected = decision.rejected.slice(0, MAX_ALTERNATIVES);
  return [
    `${rowText(rowFields(decision))} governs ${quoteLine(files[0]?.path ?? "", 120)}`,
    `  ${quoteLine(decision.lede, 240)}`,
    ...rejected.map(
      ({ name, reason }) => `  Rejected ${quoteLine(name, 60)}${reason && `: ${quoteLine(reason, 120)}`}`,
    ),
  ].join("\n");
}

export default edit;
