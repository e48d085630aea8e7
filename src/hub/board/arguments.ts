import * as v from "valibot";
import { described, filledText, flag, integer, text } from "../../core/tools/arguments.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { MAX_LINKS } from "./links.ts";
import { PRIORITIES } from "./workflow.ts";

export const READS = { effect: "read", permission: "task:read", scope: "board" } as const;
export const WRITES = { effect: "write", permission: "task:write", scope: "board" } as const;
export const MANAGES = { ...WRITES, permission: "task:manage" } as const;

export const MAX_TEXT = 100_000;

export const TASK = described(text(100), "Its key, such as APP-12");
export const CLAIM = v.optional(described(text(40), "Refuse if this claim has ended"));
export const ADDRESS = v.pipe(text(2000), v.regex(/^https?:\/\/\S+$/i, "must be an HTTP or HTTPS address"));
export const REMOVE = flag("Take it off instead");
export const DATE = v.optional(described(text(40), "YYYY-MM-DD"));
export const REPOSITORIES = v.optional(described(names(200), "What the checkout is called. Without it, any task"));

export const TASK_FIELDS = {
  description: v.optional(described(text(MAX_TEXT), "Markdown, with acceptance criteria")),
  priority: v.optional(v.picklist(PRIORITIES)),
  due_date: DATE,
  parent_id: v.optional(text(100)),
  sprint: v.optional(described(text(100), "Its name or id")),
  sprint_id: v.optional(described(text(100), "The same as sprint")),
  repository: v.optional(described(text(200), "If the project has several")),
  labels: v.optional(names(60)),
};

export function names(maxLength: number) {
  return v.pipe(v.array(filledText(maxLength)), v.maxLength(MAX_LINKS));
}

export function seconds(fallback: number) {
  return v.optional(described(integer(1, 86_400), "Until it expires"), fallback);
}

/** The day of an ISO 8601 date or time, year first. An empty text is no date. */
export function dayOf(name: string, typed: string | undefined): string | null | undefined {
  if (typed === undefined) return undefined;
  if (!typed.trim()) return null;
  const [, year, month = "", date = ""] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]\d.*)?$/i.exec(typed.trim()) ?? [];
  const day = `${year}-${month.padStart(2, "0")}-${date.padStart(2, "0")}`;
  if (year && new Date(day).toJSON()?.startsWith(day)) return day;
  throw new Refusal("invalid_argument", `${name} must be a date such as 2027-03-31, not ${quoteLine(typed)}.`);
}
