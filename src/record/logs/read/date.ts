import { readDate } from "../../decisions/dates.ts";
import { type AdrDocument, partsAbout } from "./document.ts";
import { contentOf, flatten } from "./outline.ts";
import { statusLines } from "./status.ts";
import { pattern, word } from "./vocabulary.ts";

export const DATE_IN_TEXT =
  /(?<!\d)(?:\d{4}[-/.](?:\d\d?|[a-z]{3,9})[-/.]\d\d?|\d\d?[-/.](?:\d\d?|[a-z]{3,9})[-/.](?:\d{4}|\d\d)|\d\d?(?:st|nd|rd|th|\.)? (?:of )?[a-z]{3,9}[.,]? \d{4}|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?!\d)/i;

const MONTH_ONLY = /^(?:([a-z]{3,9})\W{1,3}(\d{4})|(\d{4})[-/](\d\d?))$/i;
const ENDED = pattern`${word("retired")}|amend`;
const ACCEPTED = pattern`${word("active")}`;

/** The date written in a file: in a field of its own, beside the status, or first in its changelog. */
export function writtenDateOf(document: AdrDocument): { date: string } | { problem: string } | undefined {
  const inEnglish = (text: string) => withEnglishDates(text, document.language);
  const linesAbout = (topic: "date" | "otherDate" | "changelog") =>
    partsAbout(document, topic)
      .filter(({ isHeader, value }) => !isHeader || /\d/.test(value))
      .slice(0, topic === "otherDate" ? 3 : 1)
      .flatMap((part) => flatten(contentOf(part)))
      .map(({ text }) => inEnglish(text));
  // A value without a digit is a template's, or no date at all: "Data" is also an English word.
  const stated = linesAbout("date").find((line, index) => index === 0 && /\d/.test(line));
  // A month is nearer the truth than any date that the file's name or history could supply.
  const text = stated?.replace(MONTH_ONLY, "$2$3-$1$4-01");
  const reading = text ? readDate(DATE_IN_TEXT.exec(text)?.[0] ?? text) : undefined;
  if (reading && ("date" in reading || DATE_IN_TEXT.test(stated ?? ""))) return reading;

  // The day on which a decision was replaced is not the day on which it was made.
  const beside = statusLines(document).map(({ text }) => inEnglish(text.split(ENDED)[0] ?? ""));
  const accepted = beside.filter((text) => ACCEPTED.test(text));
  const found = [...accepted, ...beside, ...linesAbout("otherDate"), ...linesAbout("changelog")]
    .map((text) => DATE_IN_TEXT.exec(text)?.[0])
    .find(Boolean);
  return found ? readDate(found) : reading;
}

/** Respells "3 de março de 2026", "2026年3月3日" and the "03/04/2026" of a language that puts the day first. */
function withEnglishDates(written: string, language: string): string {
  const text = written
    .normalize("NFKC")
    .replace(/(\d{4}) ?年 ?(\d\d?) ?月(?: ?(\d\d?) ?日)?/g, (_, year, month, day = "1") => `${year}-${month}-${day}`);
  if (language === "en" || !/\d{4}/.test(text)) return text;
  const { months, isDayFirst } = calendarOf(language);
  return (isDayFirst ? text.replace(/\b(\d\d?)[-/](\d\d?)[-/](\d{4})\b/g, "$1.$2.$3") : text).replace(
    /(?:\b(\d\d?)(?:\.|er|o)? (?:de )?)?(\p{L}{3,10})\.?,? (?:del? )?(\d{4})\b(?![-/.]\d)/gu,
    (date, day = "1", name: string, year) => {
      const month = months.findIndex((one) => one.startsWith(unaccented(name))) + 1;
      return month ? `${year}-${month}-${day}` : date;
    },
  );
}

const calendars = new Map<string, { months: string[]; isDayFirst: boolean }>();

function calendarOf(language: string): { months: string[]; isDayFirst: boolean } {
  let calendar = calendars.get(language);
  if (!calendar) {
    const names = new Intl.DateTimeFormat(language, { month: "long" });
    calendar = {
      months: Array.from({ length: 12 }, (_, month) => unaccented(names.format(new Date(2000, month, 15)))),
      isDayFirst: new Intl.DateTimeFormat(language).formatToParts()[0]?.type === "day",
    };
    calendars.set(language, calendar);
  }
  return calendar;
}

function unaccented(name: string): string {
  return name.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}
