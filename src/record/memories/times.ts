import { readDate } from "../decisions/dates.ts";

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:z|utc|gmt|([+-]\d\d):?(\d\d)?)?$/i;

/** A timestamp, or a day as people type it, in ISO 8601. Without a zone it is UTC, so that every machine agrees. */
export function readTime(text: string, timeOfDay = "00:00:00.000"): { time: string } | { problem: string } {
  const day = readDate(text);
  if ("problem" in day) return day;
  const [, date, time, hours = "+00", minutes = "00"] = TIMESTAMP.exec(text.trim()) ?? [];
  const exact = date && new Date(`${date}T${time}${hours}:${minutes}`).toJSON();
  return { time: exact ?? `${day.date}T${timeOfDay}Z` };
}
