import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const BYTES_BETWEEN_SWEEPS = 2 ** 20;

let collect: ((options: { type: "minor" }) => void) | undefined;
let unswept = 0;

/**
 * Counts bytes that have passed through. Sockets and drivers leave a few copies of each behind, and V8 by itself lets
 * some 60 MB of them pile up before it looks. Sweeping its young objects sooner takes about a millisecond.
 */
export function spend(bytes: number): void {
  unswept += bytes;
  if (unswept < BYTES_BETWEEN_SWEEPS) return;
  unswept = 0;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc");
  }
  collect?.({ type: "minor" });
}
