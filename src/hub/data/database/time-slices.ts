import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 10;

let sliceStart: number | undefined;

/**
 * Lets other requests in once the event loop has been held for a slice. SQLite answers without waiting, so a long
 * job, such as indexing a project, would otherwise never let go of it.
 */
export async function giveWay(): Promise<void> {
  if (sliceStart !== undefined && performance.now() - sliceStart < SLICE_MS) return;
  if (sliceStart !== undefined) await nextTurn();
  sliceStart = performance.now();
  setImmediate(() => {
    sliceStart = undefined;
  });
}
