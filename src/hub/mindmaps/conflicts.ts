import { quoteLine } from "../../core/tools/quote.ts";
import { plural } from "../../lib/text.ts";
import { walk } from "./branch.ts";
import { changesOf, type MapChange, nodesOf, parseChange, type Step } from "./changes.ts";
import type { Mindmap } from "./mindmap.ts";

/** A later change that an undo would overwrite, or take away with it. */
export interface Conflict {
  revision: number;
  /** Such as: “ben” added “Wallets”. */
  description: string;
}

interface LaterStep {
  change: MapChange;
  step: Step;
  /** The step's nodes that the undo would touch. */
  nodes: number[];
}

const VERBS: Record<Step["kind"], string> = {
  added: "added",
  removed: "removed",
  moved: "moved",
  text: "wrote",
  note: "changed the note on",
  links: "changed the links of",
  tasks: "made a task of",
};

/** Oldest first. */
export async function conflictsOf(map: Mindmap, change: MapChange): Promise<Conflict[]> {
  const rows = changesOf(map.database, map.row.id).where("revision", ">", change.revision).orderBy("revision");
  const later = (await rows.execute()).map(parseChange);
  const conflicts: Conflict[] = [];
  for (const step of change.steps)
    for (const found of await inTheWayOf(map, step, later))
      conflicts.push({ revision: found.change.revision, description: await describe(map, found) });
  return conflicts.sort((a, b) => a.revision - b.revision);
}

async function inTheWayOf(map: Mindmap, step: Step, later: MapChange[]): Promise<LaterStep[]> {
  const own = new Set(nodesOf(step));
  const repeats = (other: Step, node: number): boolean => other.kind === step.kind && own.has(node);
  switch (step.kind) {
    case "added": {
      const branches = await map.trees(await map.rowsWith(step.nodes, "live"));
      const within = new Set(branches.flatMap((top) => [...walk(top)].map(([{ id }]) => id)));
      const wasWithin = (other: Step): boolean => other.kind === "moved" && within.has(other.from.parent);
      return stepsWhere(inEffect(later), (other, node) => within.has(node) || wasWithin(other));
    }
    case "moved":
    case "removed":
      return stepsWhere(inEffect(later), repeats);
    case "text":
    case "note":
      return (await map.node(step.node))[step.kind] === step.to ? [] : stepsWhere(later, repeats).slice(-1);
    default:
      // Links come and go one by one, so the others stay as they are.
      return [];
  }
}

/** Leaves out each change that was undone, together with its undo. */
function inEffect(changes: MapChange[]): MapChange[] {
  const undos = new Set<number>();
  return changes.filter(({ revision, undone_by: undo }) => {
    if (undos.has(revision)) return false;
    if (undo) undos.add(undo);
    return !undo;
  });
}

function stepsWhere(changes: MapChange[], touches: (step: Step, node: number) => boolean): LaterStep[] {
  return changes
    .flatMap((change) =>
      change.steps.map((step) => ({ change, step, nodes: nodesOf(step).filter((node) => touches(step, node)) })),
    )
    .filter(({ nodes }) => nodes.length > 0);
}

async function describe(map: Mindmap, { change, step, nodes: [first = 0, ...others] }: LaterStep): Promise<string> {
  const { text } = await map.rows().where("id", "=", first).executeTakeFirstOrThrow();
  const who = change.author_id === map.context.member.id ? "You" : quoteLine(change.author, 100);
  const more = others.length > 0 ? ` and ${plural(others.length, "other")}` : "";
  return `${who} ${VERBS[step.kind]} ${quoteLine(step.kind === "text" ? step.to : text, 100)}${more}`;
}
