const MONTHS = "january february march april may june july august september october november december".split(" ");
const LONGEST_DATE = 80;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME_OF_DAY =
  /(?:(?<=\d)t|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m ?)?(?:[a-z]{1,4} ?)?(?:[+-]\d\d?:?\d{0,2})?$/;

type Reading = [year: string, month: string, day: string];

/**
 * Reads a date as people type it and gives it as YYYY-MM-DD. A timestamp keeps the day that it names, whatever its
 * zone or this machine's. A spelling that could mean two days is a problem, never a guess.
 */
export function readDate(text: string): { date: string } | { problem: string } {
  const written = text.trim();
  const readings = written.length > LONGEST_DATE ? [] : readingsOf(written);
  const [date, other] = new Set(readings.flatMap((reading) => calendarDay(reading) ?? []));
  if (date && !other) return { date };

  const value = JSON.stringify(written.slice(0, LONGEST_DATE));
  if (other) return { problem: `${value} could mean ${date} or ${other}. Write the one that is meant.` };
  const fault = readings.length > 0 ? "is not a day in the calendar" : "is not a date";
  return { problem: `${value} ${fault}. Write it as YYYY-MM-DD, such as 2026-03-15.` };
}

function readingsOf(written: string): Reading[] {
  const text = written
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(WEEKDAY, "")
    .replace(TIME_OF_DAY, "")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b|\bof\b/g, "")
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const [first, second, third, extra] = text.match(/\d+|[a-z]+/g) ?? [];
  if (!first || !second || !third || extra) return [];

  if (first.length === 4 && isNumber(first)) return isNumber(third) ? [[first, second, third]] : [];
  if (!isNumber(third)) return [];
  const dayFirst: Reading = [third, second, first];
  const monthFirst: Reading = [third, first, second];
  if (!isNumber(first)) return monthNumber(first) ? [monthFirst] : [];
  if (!isNumber(second)) return monthNumber(second) ? [dayFirst] : [];
  // Wherever dates are written with dots, the day comes first.
  if (text.includes(".") && calendarDay(dayFirst)) return [dayFirst];
  return third.length === 2 && first.length === 2 && text.includes("-")
    ? [dayFirst, monthFirst, [first, second, third]]
    : [dayFirst, monthFirst];
}

function calendarDay([year, month, day]: Reading): string | undefined {
  if (year.length !== 4 && year.length !== 2) return undefined;
  const fullYear = year.length === 4 ? year : `${Number(year) < 70 ? 20 : 19}${year}`;
  const date = `${fullYear}-${String(monthNumber(month)).padStart(2, "0")}-${day.padStart(2, "0")}`;
  // Date rolls 30 February over into March, so only a day that survives the round trip is real.
  return new Date(`${date}T00:00:00Z`).toJSON()?.startsWith(date) ? date : undefined;
}

/** From 1 to 12 for a month's name or its abbreviation, and 0 for any other word. */
function monthNumber(month: string): number {
  if (isNumber(month)) return Number(month);
  return month.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(month)) + 1;
}

function isNumber(part: string): boolean {
  return /^\d/.test(part);
}
