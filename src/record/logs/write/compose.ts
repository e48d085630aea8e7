import { outlineOf } from "../../../lib/markdown.ts";
import type { Alternative } from "../../decisions/decision.ts";
import type { FollowedAdr } from "../follow/readings.ts";
import { topicOf } from "../read/topics.ts";
import { type Field, fieldIn, type Layout, nameOf, type Section } from "./layout.ts";
import type { Heading, Syntax } from "./markup.ts";
import { dateLike, headingLike, numberLike } from "./naming.ts";
import type { Wording } from "./wording.ts";
import { yamlScalar } from "./yaml-scalar.ts";

/** What a new ADR is modelled on. */
export interface Model {
  /** A recent ADR or, in a log that has none, the template. It gives the title, the fields and their decoration. */
  layout: Layout;
  adr: FollowedAdr | undefined;
  /** Other recent ADRs. What they all say alike, the new one says too. */
  others: Layout[];
  /** It gives the sections, if the log has one. */
  template: Layout | undefined;
  syntax: Syntax;
  wording: Wording;
  language: string;
}

export interface Content {
  title: string;
  digits: string | undefined;
  today: string;
  status: string;
  /** A log that states no status takes every ADR as accepted, so any other has to be stated. */
  mustStateStatus: boolean;
  /** A line that names the decision that it supersedes. */
  supersedes: string | undefined;
  rationale: string;
  rejected: Alternative[];
  /** Each reason opens with the word for "rejected". */
  saysRejected?: boolean;
}

const PEOPLE = /author|decider|maker|consult|inform|review|approv|owner|contribut|sponsor|by$/i;
const LINKS = /^(?:links|liens|enlaces|verweise)$/;
const CHOSEN_OPTION = /^Chosen option: /m;

/** The text of a new ADR, and the sections for which nothing was given. */
export function compose(model: Model, content: Content): { text: string; unfilled: string[] } {
  const { layout, wording, syntax } = model;
  const sections = sectionsFor(model);
  const fields = [...(layout.frontMatter ?? []), ...layout.opening, ...layout.header].flatMap(
    (line) => fieldIn(line) ?? [],
  );
  const statusSection = sections.find(({ topic }) => topic === "status");
  const links = sections.find((section) => LINKS.test(nameOf(section)));
  const addsStatus = content.mustStateStatus && !statusSection && !fields.some(({ topic }) => topic === "status");

  const frontMatter = layout.frontMatter && [
    ...linesLike(layout.frontMatter, model, content, true),
    ...(addsStatus ? [`status: ${content.status.toLowerCase()}`] : []),
  ];
  const header = linesLike(layout.header, model, content).join("\n");
  const isTitled = [...fields, ...sections].some(({ topic }) => topic === "title");
  const title = layout.title
    ? layout.title.like(syntax.prose(titleLike(layout.title.text, model, content), layout.title))
    : isTitled
      ? undefined
      : syntax.title(syntax.prose(content.title, undefined));
  // In AsciiDoc, attributes belong to the title only while no blank line parts them from it.
  const top = layout.header[0]?.trim() && title ? [`${title}\n${header}`] : [title, header];
  const body = fill(sections, model, content);
  if (statusSection && content.supersedes) body.add(statusSection, content.supersedes);
  else if (links && content.supersedes) body.add(links, `${bulletOf(model)} ${content.supersedes}`);

  const blocks = [
    frontMatter?.length ? `---\n${frontMatter.join("\n")}\n---` : "",
    linesLike(layout.opening, model, content).join("\n"),
    ...top,
    addsStatus && !frontMatter ? `${wording.status}: ${content.status}` : "",
    statusSection || links ? "" : content.supersedes,
    ...body.blocks(),
  ];
  const text = blocks.flatMap((block) => block?.replace(/^\n+|\n+$/g, "") || []).join("\n\n");
  return { text: `${text}\n`, unfilled: body.unfilled() };
}

/** The model's fields with this decision's values. Whatever else the model says of itself is left out. */
function linesLike(lines: string[], model: Model, content: Content, isYaml = false): string[] {
  const isUsual = (line: string): boolean =>
    model.others.length > 0 &&
    model.others.every(({ frontMatter = [], opening, header }) =>
      [...frontMatter, ...opening, ...header].includes(line),
    );
  let isKept = false;
  const written = lines.flatMap((line, at) => {
    if (isYaml && /^[\s-]/.test(line)) return isKept && isUsual(line) ? line : [];
    if (!line.trim()) return isYaml ? [] : "";
    const isTableFrame = [line, lines[at + 1] ?? ""].some((one) => /^\|(?:===|[-|: ]+$)/.test(one));
    const field = fieldIn(line);
    const value = field && !(isTableFrame && !field.value) ? valueFor(field, model, content) : undefined;
    isKept = value === undefined && isUsual(line) && !PEOPLE.test(field?.label ?? "") && !isAboutOthers(field);
    if (field && value !== undefined) return field.like(isYaml ? yamlLike(field.value, value) : value);
    return isKept || (isTableFrame && line.split("|").length <= 4) ? line : [];
  });
  return written.filter((line, at) => line || written[at - 1]);
}

function valueFor({ topic, value }: Field, model: Model, content: Content): string | undefined {
  const { adr, language } = model;
  const plain = value.replace(/^(["'])(.*)\1$/, "$2");
  if (topic === "title") return titleLike(plain, model, content);
  if (topic === "status") return content.status;
  if (topic === "date" || topic === "otherDate") return dateLike(plain, adr?.date, content.today, language);
  const [, code, digits] = /^((?:[a-z]+[-_ ]?)?)(\d+)$/i.exec(plain) ?? [];
  const isOwnNumber = digits !== undefined && Number(digits) === adr?.number;
  return isOwnNumber && content.digits ? code + numberLike(digits, content.digits) : undefined;
}

function isAboutOthers(field: Field | undefined): boolean {
  return field?.topic === "supersedes" || field?.topic === "supersededBy";
}

function yamlLike(old: string, value: string): string {
  return old.startsWith('"') ? JSON.stringify(value) : yamlScalar(value);
}

function titleLike(written: string, { adr }: Model, { title, digits, today }: Content): string {
  if (adr) return headingLike(written, adr, title, digits, today);
  const lead = /^(\D{0,10}?)(NUMBER|[NX]{3,4}|\d+)([.:] | [-–—] )/.exec(written);
  if (!lead || !digits) return title;
  return `${lead[1]}${lead[2] === "NUMBER" ? Number(digits) : digits}${lead[3]}${title}`;
}

/** The template's sections or, without one, those of the model that most of its neighbours have too. */
function sectionsFor({ layout, others, template }: Model): Section[] {
  const isAboutItself = ({ topic }: Section): boolean => ["title", "status", "date"].includes(topic ?? "");
  const isUsual = (section: Section): boolean =>
    others.filter(({ sections }) => sections.some((one) => nameOf(one) === nameOf(section))).length * 2 > others.length;
  if (!template?.sections.length)
    return layout.sections.filter(
      (one) => isUsual(one) || isAboutItself(one) || (one.topic && others.length < 2) || isKey(one),
    );
  const own = layout.sections.filter(isAboutItself);
  return [...own, ...template.sections.filter((one) => !isAboutItself(one))];
}

function isKey({ topic }: Section): boolean {
  return ["context", "decision", "options", "comparison", "rejected", "alternatives"].includes(topic ?? "");
}

/** The sections of a new ADR, with what has been put into each. */
class Body {
  #texts: Map<Section, string[]>;
  readonly #isRequired: (section: Section) => boolean;

  constructor(sections: Section[], isRequired: (section: Section) => boolean) {
    this.#texts = new Map(sections.map((section) => [section, []]));
    this.#isRequired = isRequired;
  }

  /** A section that the log does not have yet, right after another. */
  insert(section: Section, after: Section): Section {
    const all = [...this.#texts];
    all.splice(all.findIndex(([one]) => one === after) + 1, 0, [section, []]);
    this.#texts = new Map(all);
    return section;
  }

  add(section: Section, ...blocks: string[]): void {
    this.#texts.set(section, [...(this.#texts.get(section) ?? []), ...blocks.filter(Boolean)]);
  }

  blocks(): string[] {
    return [...this.#texts].flatMap(([section, texts]) =>
      texts.length > 0 || this.#isRequired(section) ? [section.heading.like(headingTextOf(section)), ...texts] : [],
    );
  }

  unfilled(): string[] {
    return [...this.#texts].flatMap(([section, texts]) =>
      texts.length === 0 && this.#isRequired(section) ? headingTextOf(section) : [],
    );
  }
}

function fill(sections: Section[], model: Model, content: Content): Body {
  const { layout, others, syntax, wording, adr } = model;
  const { title, rejected, status } = content;

  const about = (...topics: string[]): Section | undefined =>
    topics.map((topic) => sections.find((one) => one.topic === topic)).find(Boolean);
  const added = (text: string): Section => {
    const like =
      sections[0]?.heading.like ??
      layout.sections[0]?.heading.like ??
      layout.title?.below ??
      ((words: string) => `## ${words}`);
    const [heading] = syntax.headingsIn(like(text).split("\n"));
    return {
      heading: { ...(sections[0]?.heading ?? (heading as Heading)), text },
      topic: topicOf(text),
      lines: [],
      isOptional: false,
    };
  };
  const isCommon = (section: Section): boolean =>
    [layout, ...others].filter((one) => one.sections.some((same) => nameOf(same) === nameOf(section))).length * 3 >=
    (others.length + 1) * 2;
  const isRequired = (section: Section): boolean =>
    !["options", "comparison", "rejected", "alternatives", "changelog", "supersedes", "supersededBy"].includes(
      section.topic ?? "",
    ) &&
    !LINKS.test(nameOf(section)) &&
    ((model.template?.sections.includes(section) && !section.isOptional) ||
      (adr !== undefined && isCommon(section)) ||
      !(adr ?? model.template));
  const body = new Body(sections, isRequired);

  for (const section of sections) {
    const lines = linesLike(section.lines, model, content);
    const hasFields = lines.some((line) => fieldIn(line)?.topic === section.topic);
    const inHeading = section.topic === "status" ? fieldIn(section.heading.text) : undefined;
    if (inHeading?.value) section.heading = { ...section.heading, text: inHeading.like(status) };
    else if (section.topic === "status") body.add(section, hasFields ? lines.join("\n").trim() : status);
    if (section.topic === "title") body.add(section, syntax.prose(title, section.heading));
    if (section.topic === "date")
      body.add(section, dateLike(section.lines.join(" "), adr?.date, content.today, model.language));
  }

  const decision = about("decision", "proposal", "summary") ?? added(wording.decision);
  const { rest, placed } = splitAmong(content.rationale, sections);
  const options = about("options");
  const namesChoice = options !== undefined && CHOSEN_OPTION.test(decision.lines.join("\n"));
  if (namesChoice) body.add(decision, `Chosen option: "${syntax.prose(title, decision.heading)}".`);
  body.add(decision, syntax.prose(rest, decision.heading));
  for (const [section, text] of placed) body.add(section, syntax.prose(text, section.heading));

  const bullet = bulletOf(model);
  const names = [title, ...rejected.map(({ name }) => name)];
  if (options && (namesChoice || rejected.length > 0))
    body.add(options, names.map((name) => `${bullet} ${syntax.prose(name, options.heading)}`).join("\n"));
  const reasons =
    about(...(namesChoice ? ["comparison"] : []), "rejected", "alternatives") ??
    body.insert(added(wording.rejectedOptions), decision);
  const lead =
    reasons.topic === "comparison" && /Bad, because/.test(reasons.lines.join("\n"))
      ? `${bullet} Bad, because `
      : content.saysRejected
        ? `${wording.rejected}: `
        : "";
  for (const { name, reason } of rejected) {
    const under = { ...reasons.heading, style: `${reasons.heading.style}#` };
    body.add(reasons, reasons.heading.below(syntax.prose(name, under)), lead + syntax.prose(reason, under));
  }
  return body;
}

/** A rationale may come in parts, under headings such as "Context". Each goes to the log's section for it. */
function splitAmong(rationale: string, sections: Section[]): { rest: string; placed: [Section, string][] } {
  const firstWord = (name: string): string => name.split(" ")[0] ?? "";
  const cuts = outlineOf(rationale).headings.flatMap(({ text, start, end }) => {
    const [topic, name] = [topicOf(text), text.toLowerCase()];
    const section =
      sections.find((one) => nameOf(one) === name) ??
      sections.find(
        (one) => topic && topic === one.topic && (topic !== "other" || firstWord(nameOf(one)) === firstWord(name)),
      );
    return section && !["title", "status", "date"].includes(section.topic ?? "") ? { section, start, end } : [];
  });
  return {
    rest: rationale.slice(0, cuts[0]?.start).trim(),
    placed: cuts.map(({ section, end }, at) => [section, rationale.slice(end, cuts[at + 1]?.start).trim()]),
  };
}

function headingTextOf({ heading }: Section): string {
  return heading.text.replace(/\s*(?:<!--.*-->|[([]optional[\])])/i, "");
}

function bulletOf({ template, layout }: Model): string {
  const lines = [layout, template].flatMap((one) =>
    one ? [...one.header, ...one.sections.flatMap(({ lines }) => lines)] : [],
  );
  return lines.find((line) => /^[-*] /.test(line))?.charAt(0) ?? "*";
}
