import { createHash } from "node:crypto";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Enough to tell versions of one document apart. */
export function shortHash(text: string): string {
  return sha256(text).slice(0, 16);
}
