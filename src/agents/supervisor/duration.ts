import { UsageError } from "../../lib/errors.ts";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };
const LONGEST_MS = 24 * 3_600_000;

/** A bare number is refused: seconds and minutes are both a fair guess. */
export function parseDuration(flag: string, text: string): number {
  const [, count, unit = ""] =
    /^(\d+(?:\.\d+)?) ?([smh])[a-z]*$/.exec(text.trim().toLowerCase().replace(/ms$/, "")) ?? [];
  const ms = Number(count) * (UNIT_MS[unit] ?? 0);
  if (ms >= 1000 && ms <= LONGEST_MS) return ms;
  throw new UsageError(`${flag} takes a time from 1s to 24h, such as 90s, 30m or 2h, and not ${JSON.stringify(text)}.`);
}

export function durationText(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
