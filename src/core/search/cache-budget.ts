/** Room for all that a project of ten thousand documents is usually asked. A hub's many projects share it. */
const BUDGET_BYTES = 48_000_000;

const filled = new Set<Map<unknown, unknown>>();
let used = 0;

/** Puts a value in a cache. All caches of the process draw on one budget, and are emptied when it is spent. */
export function keep<Key, Value>(cache: Map<Key, Value>, key: Key, value: Value, bytes: number): Value {
  if (used > BUDGET_BYTES) {
    for (const each of filled) each.clear();
    filled.clear();
    used = 0;
  }
  used += bytes;
  filled.add(cache.set(key, value));
  return value;
}
