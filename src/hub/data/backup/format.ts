import * as v from "valibot";

export const FORMAT = "precedent-hub-backup-1";

/**
 * A backup is gzipped lines of JSON: this header, then for each table a line with its name followed by an array for
 * each row. Gzip's checksum tells a whole file from one that was cut short or damaged.
 */
export const HEADER = v.object({
  format: v.literal(FORMAT),
  time: v.string(),
  migrations: v.array(v.string()),
  columns: v.record(v.string(), v.array(v.string())),
});

export type Header = v.InferOutput<typeof HEADER>;

export interface Totals {
  tables: number;
  rows: number;
}

/** A value in a form that either database takes back. */
export function encodeValue(value: unknown): unknown {
  if (value instanceof Uint8Array)
    return { base64: Buffer.from(value.buffer, value.byteOffset, value.length).toString("base64") };
  if (value instanceof Date) return value.toISOString();
  if (typeof value === "boolean") return Number(value);
  if (typeof value === "bigint") return String(value);
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}

export function decodeValue(value: unknown): unknown {
  return typeof value === "object" && value !== null
    ? Buffer.from((value as { base64: string }).base64, "base64")
    : value;
}
