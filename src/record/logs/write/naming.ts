import { posix } from "node:path";
import { slugOf } from "../../../lib/markdown.ts";
import type { FollowedAdr } from "../follow/readings.ts";

const LAST_NUMBER = /\d+(?=\D*$)/;
const DAY = /(?:19|20)\d\d([-_.]?)\d\d\1\d\d(?!\d)/;
/** A name may go on with the time of day. */
const DAY_AND_TIME = /(?:19|20)\d\d([-_.]?)\d\d\1\d\d(?:([-_T]?)(\d{6})|(\d{4}))?(?!\d)/;

/** One past the highest number of the model's series. Those that `isSpent` accepts are passed over. */
export function nextDigits(adrs: FollowedAdr[], model: FollowedAdr, isSpent: (number: number) => boolean): string {
  const seriesOf = ({ id }: FollowedAdr): string =>
    /\d/.test(id) ? id.replace(LAST_NUMBER, "").replace(/^adr\W?$/i, "") : "";
  const series = adrs.filter((adr) => seriesOf(adr) === seriesOf(model) || !isNumberedByName(model));
  let number = series.reduce((highest, adr) => Math.max(highest, adr.number ?? 0), 0) + 1;
  while (isSpent(number)) number++;
  const width = isNumberedByName(model) ? (LAST_NUMBER.exec(model.id)?.[0] ?? "") : "";
  return String(number).padStart(width.startsWith("0") ? width.length : 0, "0");
}

/** The model's path, with this decision's number or date and words in place of the model's. */
export function fileLike(model: FollowedAdr, title: string, digits: string | undefined, today: string): string {
  const parts = model.span.file.split("/");
  const extension = posix.extname(model.span.file);
  const hasOwnFolder = /^(?:readme|index)\./i.test(parts.at(-1) ?? "") || !parts.at(-1)?.includes(model.id);
  const at = hasOwnFolder && parts.at(-2)?.includes(model.id) ? parts.length - 2 : parts.length - 1;
  const ending = at === parts.length - 1 ? extension : "";
  const name = (parts[at] ?? "").slice(0, ending ? -ending.length : undefined);

  const day = DAY_AND_TIME.exec(name);
  const idEnd = day
    ? day.index + day[0].length
    : isNumberedByName(model)
      ? name.indexOf(model.id) + model.id.length
      : 0;
  const id = day
    ? name.slice(0, day.index) + today.replaceAll("-", day[1] ?? "") + timeLike(day)
    : name.slice(0, idEnd).replace(LAST_NUMBER, digits ?? "");
  const [, gap = "", words = ""] = /^([-_. ]*)(.*)/s.exec(name.slice(idEnd)) ?? [];
  const separator = words.includes("-") ? "-" : (/[_ ]/.exec(words)?.[0] ?? (gap === "_" ? "_" : "-"));
  const slug = slugFor(title).replaceAll("-", separator);
  parts[at] = `${id}${words || !digits ? (gap || (id && "-")) + slug : ""}${ending}`;
  // Some logs have a folder for each year.
  return parts.map((part, index) => (index === at - 1 && /^20\d\d$/.test(part) ? today.slice(0, 4) : part)).join("/");
}

function timeLike([, , gap = "", seconds, minutes]: RegExpExecArray): string {
  const now = new Date().toTimeString().replaceAll(":", "");
  return gap + now.slice(0, (seconds ?? minutes ?? "").length);
}

export function slugFor(title: string): string {
  return slugOf(title) || "decision";
}

/** The model's heading, with this decision's number or date and title in place of the model's. */
export function headingLike(
  written: string,
  model: FollowedAdr,
  title: string,
  digits: string | undefined,
  today: string,
): string {
  const plain = written.replace(/[*`]/g, "");
  const at = plain.toLowerCase().lastIndexOf(model.title.replace(/[*`]/g, "").toLowerCase());
  const prefix = at >= 0 ? plain.slice(0, at) : (/^\S{0,20}(?: ?\d+)?(?:[.:：]| [-–—]) ?/.exec(plain)?.[0] ?? "");
  // A tag such as "[Deprecated]" is the model's own.
  const lead = prefix.replace(/[[(]\p{L}[^\d\])]*[\])] */gu, "");
  const day = DAY.exec(lead);
  if (day) return lead.replace(DAY, today.replaceAll("-", day[1] ?? "")) + title;
  if (!/\d/.test(lead) || digits === undefined) return (at >= 0 && !/\d/.test(lead) ? lead : "") + title;
  return lead.replace(LAST_NUMBER, (old) => numberLike(old, digits)) + title;
}

export function numberLike(old: string, digits: string): string {
  return String(Number(digits)).padStart(old.startsWith("0") ? old.length : 0, "0");
}

function isNumberedByName({ id, number }: FollowedAdr): boolean {
  return number !== undefined && !DAY.test(id) && Number(LAST_NUMBER.exec(id)?.[0]) === number;
}

/** Today, spelt as `written` spells the day `known`. */
export function dateLike(written: string, known: string | undefined, today: string, language: string): string {
  const long = (locale: string, month: "long" | "short") => (day: string) =>
    new Date(day).toLocaleDateString(locale, { day: "numeric", month, year: "numeric", timeZone: "UTC" });
  const reordered = (to: string) => (day: string) => day.replace(/(\d+)-(\d+)-(\d+)/, to);
  const spellings = [
    ...["$1-$2-$3", "$3.$2.$1", "$1/$2/$3", "$1.$2.$3", "$1年$2月$3日"].map(reordered),
    ...[language, "en-GB"].flatMap((locale) => [long(locale, "long"), long(locale, "short")]),
    // With slashes, either order could be meant unless the day is past the twelfth.
    ...(Number(today.slice(8)) > 12 ? ["$3/$2/$1", "$2/$3/$1", "$3-$2-$1"].map(reordered) : []),
  ];
  const spelling = known && spellings.find((spell) => written.toLowerCase().includes(spell(known).toLowerCase()));
  return spelling ? spelling(today) : today;
}
