import fc from "fast-check";
import { expect, test } from "vitest";
import { readDate } from "./dates.ts";

test.each([
  "2026-03-15",
  " 2026/3/15 ",
  "2026.03.15",
  "20260315",
  "2026-Mar-15",
  "2026年3月15日",
  "15 March 2026",
  "15th of March, 2026",
  "March 15th, 2026",
  "Mar. 15 2026",
  "Sunday, 15 MARCH 2026",
  "15-Mar-2026",
  "15-Mar-26",
  "15.03.2026",
  "15/03/2026",
  "03/15/2026",
  "3/15/26",
  "3/15/2026 11:30 PM",
  "2026-03-15T23:59:59.123-08:00",
  "2026-03-15T00:10Z",
  "2026-03-15 00:10:00 +0900",
  "Sun, 15 Mar 2026 08:00:00 GMT",
])("%s is read", (text) => {
  expect(readDate(text)).toEqual({ date: "2026-03-15" });
});

test("a date with dots has its day first", () => {
  expect(readDate("01.02.2026")).toEqual({ date: "2026-02-01" });
});

test("a date that could mean two days names both", () => {
  expect(readDate("01/02/2026").problem).toMatch(/"01\/02\/2026" could mean 2026-02-01 or 2026-01-02/);
  expect(readDate("02/02/2026")).toEqual({ date: "2026-02-02" });
});

test.each(["2026-02-29", "2022-21-11", "31 April 2026", "13/13/2026"])("%s is no day", (text) => {
  expect(readDate(text).problem).toContain(`"${text}" is not a day in the calendar. Write it as YYYY-MM-DD`);
});

test.each(["", "March 2026", "2026-03", "insert date here", "YYYY-MM-DD", "15 Smarch 2026"])(
  "%j is no date",
  (text) => {
    expect(readDate(text).problem).toContain(`"${text}" is not a date`);
  },
);

test("every day survives being spelled out", () => {
  const days = fc.date({ min: new Date("1980-01-01"), max: new Date("2069-01-01"), noInvalidDate: true });
  const spelled = new Intl.DateTimeFormat("en-US", { dateStyle: "full", timeZone: "UTC" });
  fc.assert(
    fc.property(days, (day) => {
      for (const text of [spelled.format(day), day.toUTCString(), day.toISOString()]) {
        expect(readDate(text)).toEqual({ date: day.toISOString().slice(0, 10) });
      }
    }),
    { seed: 1 },
  );
});
