import { join } from "node:path";
import type { ToolContext } from "../../../core/tools/context.ts";
import type { HookInput } from "../../hosts/hook-protocol.ts";
import type { Conflict } from "../hook.ts";
import { SessionMemory } from "../session-memory.ts";
import { scopeOf } from "./scope.ts";
import { sessionChanges, takeBaseline } from "./session-work.ts";

/** Notes what the working tree holds as a session starts, so that its own changes can be told from the rest. */
export async function noteStart(input: HookInput, context: ToolContext): Promise<void> {
  const root = context.call.checkout?.git?.root;
  const memory = new SessionMemory((await context.settings()).home, input);
  const goesOn = input.lostContext && memory.turnStartMs !== undefined;
  if (!root || !memory.sharedFolder || goesOn) return;
  takeBaseline(memory.sharedFolder, root);
  memory.endTurn();
}

/** The rejected options that the agent's turn has brought in, by whatever tool. */
export async function conflictsAtFinish(input: HookInput, context: ToolContext): Promise<Conflict[]> {
  const memory = new SessionMemory((await context.settings()).home, input);
  const { sharedFolder, turnStartMs } = memory;
  const root = context.call.checkout?.git?.root;
  if (!root || !sharedFolder || turnStartMs === undefined) return [];
  // This may fail and run again in a worker, so it comes before the turn is ended.
  const scope = await scopeOf(context);
  const changes = sessionChanges(sharedFolder, root, turnStartMs);
  memory.endTurn();
  if (!scope || changes.length === 0) return [];

  const [{ rejectedIn }, { conflictOf }] = await Promise.all([
    import("../../../record/review/brought-in.ts"),
    import("./conflicts.ts"),
  ]);
  const byPath = new Map(changes.map((change) => [join(root, change.path), change]));
  // It has to be new beside every earlier text: the one at the start, and each that a pull brought.
  let conflicts: Conflict[] | undefined;
  const versions = Math.max(1, ...changes.map(({ earlier }) => earlier.length));
  for (let version = 0; version < versions && conflicts?.length !== 0; version++) {
    const files = changes.map(({ path, now, earlier }) => ({
      path: join(root, path),
      before: earlier[version] ?? earlier[0],
      after: now,
    }));
    const hits = await rejectedIn(scope.rules, { files }, { repository: scope.checkout });
    const found = hits
      .filter(({ path, line }) => !byPath.get(join(scope.checkout.root, path))?.wasDirty(line))
      .map((hit) => conflictOf(hit, scope));
    conflicts =
      conflicts?.filter(({ option, hit }) => found.some((one) => one.option === option && one.hit.path === hit.path)) ??
      found;
  }
  return conflicts ?? [];
}
