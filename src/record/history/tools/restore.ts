import * as v from "valibot";
import { folderOf } from "../../../core/store/paths.ts";
import type { Store } from "../../../core/store/store.ts";
import { described, integer } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { PrecedentError, Refusal, UsageError } from "../../../lib/errors.ts";
import { oneLine, plural } from "../../../lib/text.ts";
import { decisionNumberOf, labelOf } from "../../decisions/decision.ts";
import { decisionNumbered } from "../../decisions/decisions.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import { parseDecision } from "../../decisions/parse.ts";
import { MEMORIES } from "../../memories/kinds.ts";
import { objectionToDeleting } from "../../memories/rights.ts";
import { changesBetween, undoHint } from "../changes.ts";
import { pathNamed } from "../path-named.ts";
import { writeBack } from "../write-back.ts";

export default defineTool({
  description:
    "Bring back an earlier version of a decision, a file or the whole record. History keeps what it replaces.",
  input: v.object({
    target: v.optional(described(v.string(), "A decision or a path in the record; without it, the whole record")),
    to: v.optional(
      described(integer(1), "A version from `precedent log`; without it, the one before the target's last change"),
    ),
  }),
  positional: ["target"],
  examples: ["D7", "stack.md --to 31", "--to 31"],
  effect: "write",
  runsInReplica: () => true,
  permission: "record:approve",
  peopleOnly: true,
  run({ target, to }, context) {
    const { store } = context;
    if (target === undefined && to === undefined)
      throw new UsageError("Name a decision or a file, or a version with --to.");
    return context.transact(async (draft) => {
      await store.refresh();
      const newest = await store.version();
      if (to !== undefined && to > newest)
        throw new PrecedentError("not_found", `There is no version ${to}; the newest is ${newest}.`);
      const path = target === undefined ? undefined : await pathNamed(context, target);
      const version = to ?? (await versionBeforeLastChange(store, path ?? ""));
      const paths = path ? [path] : (await changesBetween(store, version, newest)).map((change) => change.path);
      for (const one of paths) {
        const text = await store.readAt(one, version);
        if (path && text === undefined)
          throw new PrecedentError("not_found", `${path} did not exist at version ${version}.`);
        if (path && text) await checkNotRevived(context, path, text);
        const current = await store.readAt(one, newest);
        if (text === current) continue;
        if (text === undefined && folderOf(one) === MEMORIES.folder && (await objectionToDeleting(context, one)))
          context.warn("Memories that others have added since are kept: only an admin may delete them.");
        else writeBack(draft, one, { before: current, after: text });
      }
      draft.summary = `${path ?? "everything"} to version ${version}`;
      const restored = [...draft.writes.keys()];
      return { status: "ok", restored, version, new_version: restored.length > 0 ? newest + 1 : undefined };
    });
  },
  text({ restored, version, new_version: made }) {
    if (restored.length === 0) return `Nothing differs from version ${version}.`;
    const what = restored.length === 1 ? oneLine(restored[0] ?? "") : plural(restored.length, "file");
    return `Restored ${what} to version ${version}.${undoHint(made)}`;
  },
});

async function versionBeforeLastChange(store: Store, path: string): Promise<number> {
  for await (const { version, changes } of store.history({ path })) {
    if (changes.some((change) => change.path === path && change.kind !== "added")) return version - 1;
    throw new PrecedentError("not_found", `${path} has not changed since it was added.`);
  }
  throw new PrecedentError("not_found", `History knows no file ${JSON.stringify(path)}.`);
}

/** Bringing back one side of a supersession would leave two decisions in force that contradict each other. */
async function checkNotRevived(context: ToolContext, path: string, text: string): Promise<void> {
  const number = decisionNumberOf(path);
  if (number === undefined) return;
  const decisions = await context.collection(DECISIONS, context.call.record);
  const successor = decisionNumbered(decisions, decisionNumbered(decisions, number)?.supersededBy ?? -1);
  if (
    !successor ||
    !["active", "superseded"].includes(successor.status) ||
    parseDecision(path, text).status !== "active"
  )
    return;
  throw new Refusal(
    "has_successor",
    `That would put ${labelOf(number)} back in force beside its successor ${labelOf(successor.number)}.`,
    {
      guidance: `Retire ${labelOf(successor.number)} first, or take back the supersession with \`precedent undo\`.`,
    },
  );
}
