import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { plural } from "../../../lib/text.ts";
import { DAY_MS } from "../../../lib/time.ts";
import { isStateHistory } from "../../context/state-history.ts";
import { DECISIONS } from "../../decisions/kind.ts";
import { TAKE_OVER } from "../operations.ts";

const BUDGET = 16_000;

interface Span {
  from: number;
  to: number;
  title: string;
  cutoff?: string;
}

export default defineTool({
  description: "Show how the record changed since your last session.",
  input: v.object({ days: v.optional(described(integer(0, 36_500), "Days back instead")) }),
  examples: ["", "--days 7"],
  effect: "read",
  permission: "record:read",
  async run({ days }, context) {
    const { store } = context;
    const { changesBetween, describeChange } = await import("../changes.ts");
    await store.refresh();
    await context.collection(DECISIONS);
    const { from, to, title, cutoff } = await spanOf(context, days);
    const changes = (await changesBetween(store, from, to)).filter(({ path }) => !isStateHistory(path));
    const texts: string[] = [];
    let length = 0;
    for (const change of changes) {
      if (length > BUDGET) break;
      const before = change.kind === "added" ? undefined : await store.readAt(change.path, from);
      const text = describeChange(change, before, await store.readAt(change.path, to));
      texts.push(text);
      length += text.length;
    }
    const left = changes.length - texts.length;
    const lines = [
      ...texts.filter(Boolean),
      ...(left > 0 ? [`(${plural(left, "more file")}: \`precedent log --full\`)`] : []),
    ];
    const diff = lines.length > 0 ? [`${title}, newest first:`, ...lines].join("\n") : `${title}: none.`;
    return { diff, cutoff_date_used: cutoff };
  },
  text: ({ diff }) => diff,
});

async function spanOf({ store, call }: ToolContext, days: number | undefined): Promise<Span> {
  const to = await store.version();
  if (days !== undefined) {
    const cutoff = new Date(Date.parse(call.cause.time) - days * DAY_MS).toISOString();
    const title = `Changes in the last ${plural(days, "day")}`;
    for await (const { version } of store.history({ until: cutoff })) return { from: version, to, title, cutoff };
    return { from: 0, to, title, cutoff };
  }
  const mark = await call.lastSessionVersion();
  // A mark ahead of the record means that an older backup was restored.
  if (mark !== undefined && mark <= to) return { from: mark, to, title: "Changes since the last session" };
  const title = "No earlier session is known here. Changes in the last write";
  for await (const { version, changes, operation } of store.history()) {
    if (changes.length > 0 && operation !== TAKE_OVER) return { from: version - 1, to: version, title };
  }
  return { from: to, to, title };
}
