import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { plural } from "../../../lib/text.ts";
import { DAY_MS } from "../../../lib/time.ts";
import { isInForce, LABELS } from "../entry.ts";
import { CONVENTIONS, MEMORIES } from "../kinds.ts";
import { allOn } from "../search.ts";
import { countOf, sourcesOf } from "../sources.ts";

const STALE_DAYS = 180;

export default defineTool({
  description:
    "Count memories and conventions, and what needs tending: duplicates, stale memories and waiting proposals.",
  input: v.object({}),
  examples: [""],
  effect: "read",
  permission: "memory:read",
  worksAnywhere: true,
  async run(_input, context) {
    const { ALIKE, duplicatesOn } = await import("../similar.ts");
    const [sources, conventions] = [await sourcesOf(context, MEMORIES), await sourcesOf(context, CONVENTIONS)];
    const all = sources.flatMap(allOn);
    const inForce = all.filter(isInForce);
    const cutoff = new Date(Date.parse(context.call.cause.time) - STALE_DAYS * DAY_MS).toISOString();
    const stale = inForce.filter(
      ({ pinned, created_at, updated_at = created_at }) => !pinned && updated_at && updated_at < cutoff,
    );
    return {
      memories: inForce.length,
      by_scope: Object.fromEntries(sources.map(({ scope, entries }) => [scope, entries.count(LABELS.inForce)])),
      archived: all.filter(({ archived_at }) => archived_at).length,
      untagged: inForce.filter(({ tags }) => tags.length === 0).length,
      stale: stale.length,
      stale_before: cutoff.slice(0, 10),
      duplicate_groups: sources.flatMap((source) => duplicatesOn(source, ALIKE)).length,
      conventions: countOf(conventions, LABELS.inForce),
      proposed_memories: countOf(sources, LABELS.proposed),
      proposed_conventions: countOf(conventions, LABELS.proposed),
    };
  },
  text(health) {
    const scopes = Object.entries(health.by_scope).map(([scope, count]) => `${count} ${scope}`);
    const chores: [count: number, what: string][] = [
      [health.duplicate_groups, "Groups of duplicates (find_duplicate_memories)"],
      [health.stale, `Unchanged for ${STALE_DAYS} days (list_memories until ${health.stale_before})`],
      [health.proposed_memories, "Proposed promotions (list_memories with status proposed)"],
      [health.proposed_conventions, "Proposed conventions (list_conventions with status proposed)"],
    ];
    return [
      `${plural(health.memories, "memory", "memories")} (${scopes.join(", ")}), ${health.untagged} untagged; ${health.archived} archived. ${plural(health.conventions, "convention")}.`,
      ...chores.flatMap(([count, what]) => (count > 0 ? `- ${what}: ${count}` : [])),
    ].join("\n");
  },
});
