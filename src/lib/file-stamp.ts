import type { Stats } from "node:fs";

/** Stamps are added up under this modulus, so one number tells whether anything in a folder changed. */
export const STAMP_MODULUS = 2 ** 44;

/** A second edit within one tick of the file system's clock would leave the stamp as it is. */
export function isUnsettled({ ctimeMs }: Stats): boolean {
  return Math.abs(Date.now() - ctimeMs) < (ctimeMs % 1000 === 0 ? 2000 : 20);
}

// The change time moves on every write and rename, and cannot be set back by a tool that restores files.
export function stampOf({ ctimeMs, size, ino }: Stats, seed = 0): number {
  const microseconds = Math.round(ctimeMs * 1000) % STAMP_MODULUS;
  return (microseconds + size * 1_000_003 + (ino % 2 ** 32) * 7919 + seed) % STAMP_MODULUS;
}
