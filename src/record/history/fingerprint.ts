import { randomUUID } from "node:crypto";
import * as v from "valibot";
import type { Cause, Redaction, Store } from "../../core/store/store.ts";
import { sha256 } from "../../lib/hash.ts";
import { PURGE } from "./operations.ts";
import { MIN_LENGTH } from "./purging.ts";

/** The id of the receipts under which a hub's history keeps fingerprints. */
const PURGE_RECEIPT = "purged text";

// The checksum only picks the places worth hashing. It is short, so that it gives little away.
const [BASE, MODULUS] = [257, 4093];

const HASHES = v.object({
  // Lower case can make two characters of one.
  length: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(200_000)),
  checksum: v.number(),
  digest: v.string(),
});

/**
 * Lets a replica that holds a purged text find it, without the hub having to keep it. White space is left out.
 * `lowerCase` stands for the text as a task's label keeps it, if that differs.
 */
export const FINGERPRINT = v.object({ salt: v.string(), ...HASHES.entries, lowerCase: v.optional(HASHES) });

export type Fingerprint = v.InferOutput<typeof FINGERPRINT>;

export function fingerprintOf(secret: string): Fingerprint {
  const [salt, lower] = [randomUUID(), secret.normalize().toLowerCase()];
  return { salt, ...hashesOf(secret, salt), ...(lower !== secret && { lowerCase: hashesOf(lower, salt) }) };
}

function hashesOf(text: string, salt: string): v.InferOutput<typeof HASHES> {
  const dense = text.replace(/\s/g, "");
  const checksum = dense.split("").reduce((sum, unit) => (sum * BASE + unit.charCodeAt(0)) % MODULUS, 0);
  return { length: dense.length, checksum, digest: sha256(salt + dense) };
}

export async function noteFingerprint(store: Store, cause: Cause, fingerprint: Fingerprint): Promise<void> {
  await store.note({
    ...cause,
    summary: "for replicas",
    receipt: { id: PURGE_RECEIPT, payload: "", result: fingerprint },
  });
}

/** Newest first. */
export async function purgesOf(store: Store): Promise<Fingerprint[]> {
  const purges: Fingerprint[] = [];
  for await (const { operation, receipt } of store.history({ receiptId: PURGE_RECEIPT }))
    if (operation === PURGE) purges.push(receipt?.result as Fingerprint);
  return purges;
}

/** A redaction that changes nothing, and gathers the purged texts in whatever it is shown. */
export function searchFor(purges: Fingerprint[]): { looking: Redaction; found: Set<string> } {
  const found = new Set<string>();
  const look = (text: string): string => {
    for (const purge of purges)
      for (const secret of findFingerprinted(text, purge)) if (secret.length >= MIN_LENGTH) found.add(secret);
    return text;
  };
  return { looking: { text: look, path: look }, found };
}

/** Each way in which the text holds what the fingerprint stands for. */
export function findFingerprinted(text: string, { salt, length, checksum, digest }: Fingerprint): string[] {
  const dense = text.replace(/\s/g, "");
  if (dense.length < length) return [];
  let weight = 1;
  for (let step = 0; step < length; step++) weight = (weight * BASE) % MODULUS;
  const starts: number[] = [];
  for (let end = 0, sum = 0; end < dense.length; end++) {
    const leaving = end < length ? 0 : (dense.charCodeAt(end - length) * weight) % MODULUS;
    sum = (sum * BASE + dense.charCodeAt(end) + MODULUS - leaving) % MODULUS;
    const start = end + 1 - length;
    if (start >= 0 && sum === checksum && sha256(salt + dense.slice(start, end + 1)) === digest) starts.push(start);
  }
  if (starts.length === 0) return [];
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  return starts.map((start) => text.slice(offsets[start], (offsets[start + length - 1] ?? 0) + 1));
}
