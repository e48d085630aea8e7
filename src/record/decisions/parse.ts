import { PrecedentError } from "../../lib/errors.ts";
import { type Fields, readFrontMatter } from "../../lib/front-matter.ts";
import { checkMerged, type Heading, outlineOf } from "../../lib/markdown.ts";
import { normalized } from "../../lib/text-file.ts";
import { triggerFaults } from "../triggers/faults.ts";
import { readDate } from "./dates.ts";
import {
  type Alternative,
  CONFIDENCES,
  DECISION_TYPES,
  type Decision,
  numberIn,
  numberOfPath,
  REVERSIBILITIES,
  SOURCES,
  STATUSES,
  type Status,
  stemOf,
} from "./decision.ts";

export interface ParsedDecision extends Decision {
  /** All of the front matter, unknown keys included. */
  fields: Fields;
  /** Everything below the title, whatever section it is in. */
  prose: string;
  /** Values that could not be understood and were left out. */
  faults: string[];
}

/** Where the parts of a decision lie in its body. */
export interface Layout {
  title: Heading | undefined;
  rationale: Range;
  rejected: Range | undefined;
  headings: Heading[];
}

type Range = [start: number, end: number];

const STATUS_WORDS: Record<string, Status> = {
  ...Object.fromEntries(STATUSES.map((status) => [status, status])),
  accepted: "active",
  approved: "active",
  adopted: "active",
  superceded: "superseded",
  replaced: "superseded",
  draft: "proposed",
  pending: "proposed",
  declined: "rejected",
  deprecated: "retired",
  obsolete: "retired",
};

const NUMBERED_TITLE = /^(?:d|decision|adr)?[- ]?(\d+) *(?:[—–:.)]|-{1,2}) +/i;

export function isRejectedHeading({ depth, text }: Heading): boolean {
  return depth === 2 && /^rejected +(?:alternatives?|options?):?$/i.test(text);
}

/** Reads a decision as generously as it can. Fails with `unreadable` only if its number or standing is in doubt. */
export function parseDecision(path: string, original: string): ParsedDecision {
  const stem = stemOf(path);
  const number = numberOfPath(path);
  if (number === undefined) throw unreadable("Its name does not start with a number, as in 042-use-postgresql.md.");
  const text = normalized(original);
  if (!text.trim()) throw unreadable("It is empty.");
  checkMerged(text);
  const { fields, body } = readFrontMatter(text);
  const layout = layoutOf(body);
  const faults = triggerFaults(fields);
  const read = new FieldReader(fields, faults);
  const { rationale, rejected, title } = layout;
  const formerly = fields.list("formerly").flatMap((label) => numberIn(label) ?? []);
  const refersTo = fields.list("refers_to").filter((pin) => /@[0-9a-f]{6}$/.test(pin));
  if (!fields.text("status") && /^status *:/im.test(body.slice(0, title?.start ?? 0)))
    faults.push("Its status was not read: front matter must open the file, between two --- lines.");
  return {
    number,
    title:
      title?.text.replace(NUMBERED_TITLE, "") ||
      fields.text("title") ||
      stem.replace(/^\D*\d+[-_. ]*/, "").replaceAll("-", " "),
    date: read.date(),
    version: Math.max(1, Number.parseInt(fields.text("version") ?? "", 10) || 1),
    ...read.standing(),
    confidence: read.choice("confidence", CONFIDENCES) ?? "medium",
    decisionType: read.choice("decision_type", DECISION_TYPES),
    reversibility: read.choice("reversibility", REVERSIBILITIES),
    source: SOURCES.find((source) => source === fields.text("source")?.toLowerCase()),
    files: fields.list("files_affected"),
    supersedes: read.reference("supersedes"),
    baseCommit: fields.text("base_commit"),
    author: fields.text("author") ?? fields.text("proposed_by"),
    statusReason: fields.text("status_reason"),
    amends: read.reference("amends"),
    resolves: fields.list("resolves_questions"),
    ...(formerly.length > 0 && { formerly }),
    ...(refersTo.length > 0 && { refersTo }),
    rationale: body.slice(...rationale).trim(),
    rejected: rejected ? alternativesIn(body, rejected, layout.headings) : [],
    fields,
    prose: body.slice(title?.end ?? 0).replace(/^## (?:decision|rejected alternatives)$/gim, ""),
    faults,
  };
}

/** The rationale runs from the first `## Decision` to the last `## Rejected Alternatives`, and may hold headings. */
export function layoutOf(body: string): Layout {
  const { headings } = outlineOf(body);
  const decision = headings.find(({ depth, text }) => depth === 2 && /^decision:?$/i.test(text));
  const title = headings.find(({ depth, start }) => depth === 1 && start < (decision?.start ?? body.length));
  const rejected = headings.findLast(isRejectedHeading);
  const start = decision?.end ?? title?.end ?? 0;
  const nextSection = rejected && headings.find((heading) => heading.depth <= 2 && heading.start > rejected.start);
  return {
    title,
    rationale: [start, rejected && rejected.start > start ? rejected.start : body.length],
    rejected: rejected && [rejected.end, nextSection?.start ?? body.length],
    headings,
  };
}

function alternativesIn(body: string, [start, end]: Range, headings: Heading[]): Alternative[] {
  const named = headings.filter((heading) => heading.depth === 3 && heading.start > start && heading.start < end);
  if (named.length > 0) {
    return named.map((heading, index) => ({
      name: heading.text,
      reason: body.slice(heading.end, named[index + 1]?.start ?? end).trim(),
    }));
  }
  // People also type them as a list: `- Kafka: too much to run`.
  return body
    .slice(start, end)
    .split(/^(?:[-*+]|\d+\.) +/m)
    .slice(1)
    .map((bullet) => {
      const [name = "", ...reason] = bullet
        .replaceAll("**", "")
        .trim()
        .split(/(: | [-–—] |\n)/);
      return { name: name.trim(), reason: reason.slice(1).join("").trim() };
    });
}

/** Reads values as people type them, and notes each one that means nothing here. */
export class FieldReader {
  readonly #fields: Fields;
  readonly #faults: string[];

  constructor(fields: Fields, faults: string[]) {
    this.#fields = fields;
    this.#faults = faults;
  }

  date(): string | undefined {
    const written = this.#fields.text("date");
    const reading = written === undefined ? undefined : readDate(written);
    if (reading && "problem" in reading) return this.#fault(`The date ${reading.problem}`);
    return reading?.date;
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const written = this.#fields.text(key);
    if (written === undefined) return undefined;
    const choice = choices.find((one) => one === written.toLowerCase().replace(/[ -]/g, "_"));
    return choice ?? this.#fault(`Its ${key} ${JSON.stringify(written)} is not one of ${choices.join(", ")}.`);
  }

  reference(key: string): number | undefined {
    const written = this.#fields.text(key);
    if (written === undefined) return undefined;
    return numberIn(written) ?? this.#fault(`Its ${key} ${JSON.stringify(written)} is not a decision number.`);
  }

  /** A successor outranks whatever `status` says. */
  standing(): Pick<Decision, "status" | "supersededBy"> {
    const written = this.#fields.text("status") ?? "active";
    const [word = "", successor] = written.toLowerCase().replace(/ +/g, " ").split(" by ");
    const status = Object.hasOwn(STATUS_WORDS, word) ? STATUS_WORDS[word] : undefined;
    const supersededBy =
      this.reference("superseded_by") ?? (status === "superseded" ? numberIn(successor ?? "") : undefined);
    if (supersededBy !== undefined) return { status: "superseded", supersededBy };
    if (status) return { status };
    throw unreadable(`Its status ${JSON.stringify(written)} is not one of ${STATUSES.join(", ")}.`);
  }

  #fault(message: string): undefined {
    this.#faults.push(message);
  }
}

function unreadable(reason: string): PrecedentError {
  return new PrecedentError("unreadable", reason);
}
