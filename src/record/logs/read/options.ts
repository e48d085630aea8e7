import { type AdrDocument, partsAbout } from "./document.ts";
import { isAboutATopic, isProposedAlternative, mayBeAlternative } from "./evidence.ts";
import { ASPECT, flatten, type Part } from "./outline.ts";
import { sentencesOf, shorten } from "./prose.ts";
import { NO_LETTER, pattern, word } from "./vocabulary.ts";

export interface Option {
  name: string;
  /** How the text refers to it: "2" or "b". */
  position: string;
  /** Whether it is called "Option 2" or the like. */
  isNumbered: boolean;
  /** Its line or heading, with all that is said under it. */
  part: Part;
  /** What its line says after the name. */
  remark: string;
}

export interface OptionList {
  /** `options` includes the one that was chosen, `alternatives` might, and `rejected` does not. */
  kind: "options" | "alternatives" | "rejected";
  options: Option[];
}

const LONGEST_NAME = 240;
const MOST_SECTIONS = 20;
const MOST_OPTIONS = 50;
const ORDINAL = pattern`^[^\wà-ÿぁ-鿿]{0,3}(?:(?:alternative )?${word("option")} ?[#(]?(\d\d?[a-z]?|[a-z]|[ivx]{2,4}|[一二三四五六])(?:$|\]|\s?[.:：、)–—-]| (?=[(ぁ-鿿])|(?=（))|(\d\d?|[a-z])[.)] |(?:alternative|variation|option)(?: \w+)?: )[\s:：–—-]*`;
const VERDICT = new RegExp(
  String.raw`\s?[([（](?:${word("chosen", "rejected")}|(?:recommended|preferred|accepted|not \w+)\b)[^()[\]（）]*[)\]）]|[✅❌✔✓✗]\uFE0F?`,
  "gi",
);
const ANNOUNCES_OPTIONS =
  /\b(?:alternativ\w+|option(?:s|en)|opciones|opções|approaches|solutions)\b|\b(?:considered|evaluated|rejected):$|案|选项/i;
const ANNOUNCES_ASPECTS = pattern`${word("pros", "cons")}|\b(?:this|that|it|which|reasons?|problems?|issues?|steps?|criteria|requirements?)\b[^.]{0,25}:$`;
const REMARK = /(?:[,:]| [-–—]+)? (?:(?:was|is|were) )?(?=(?:rejected|discarded|dismissed|ruled out|not chosen)\b)/i;
const NO_NAME = pattern`^(?:${word("option")}|first|second|third|variation| |\d|\b[a-z]\b|[#.()]){1,12}$`;
const NAMES_OPTIONS = pattern`${word("option")}|candidate|name|nom|tool|library|framework`;
const IS_NOTHING = pattern`^(?:(?!\d)${NO_LETTER}){0,9}(?:${word("none")}|same as\b.*|see\b.*)?[\s.。…]*$`;
const CONSIDERED = pattern`${word("considered")}`;

export function optionListsOf(document: AdrDocument): OptionList[] {
  const sections = partsAbout(document, "rejected", "options", "alternatives").filter(({ isHeader }) => !isHeader);
  // "Alternative: Kafka" under "Alternatives" is one of that section's options, and no list of its own.
  const entries = new Set(sections.flatMap(({ parts }) => parts.filter(({ value }) => value)));
  const lists = sections
    .filter((section) => !entries.has(section) || section.topic === "rejected")
    .slice(0, MOST_SECTIONS)
    .filter((section) => !isAboutADetail(section, document))
    .flatMap((section) => listsIn(section, section.topic as OptionList["kind"]))
    .filter(({ options }) => options.length > 0);
  if (lists.length > 0) return lists;

  const compared = comparedOptionsOf(document);
  const numbered = document.parts.filter(
    ({ kind, text }) =>
      kind !== "row" && isNumbered(text) && !/^\W*(?:approach|solution|proposal|variant|sc.nario)/i.test(text),
  );
  const options = compared.length > 0 ? compared : named(numbered, "options");
  return options.length > 1 ? [{ kind: "options", options }] : neglectedIn(document);
}

/** The sections that weigh each option, which MADR keeps apart from the list of them. */
export function comparedOptionsOf(document: AdrDocument): Option[] {
  // Under "Consequences", only a heading such as "Option 2" is about an option.
  const isOption = ({ text }: Part, section: Part) => section.topic !== "other" || /^option \w\b/i.test(text);
  return [...partsAbout(document, "comparison", "options"), ...partsAbout(document, "other")]
    .slice(0, MOST_SECTIONS)
    .flatMap((section) =>
      named(
        section.parts.filter((part) => part.kind === "heading" && canBeOption(part) && isOption(part, section)),
        "options",
      ),
    );
}

/** A bare "Alternatives:" deep in a design lists ways to do one detail, and need not say which was taken. */
function isAboutADetail(section: Part, { headings }: AdrDocument): boolean {
  if (section.kind === "heading" || section.topic !== "alternatives" || CONSIDERED.test(section.label)) return false;
  return headings.some(({ node, part }) => node.depth > 2 && !part.topic && part.parts.includes(section));
}

function listsIn(section: Part, kind: OptionList["kind"]): OptionList[] {
  if (section.value && section.kind !== "heading" && section.parts.length === 0)
    return [{ kind, options: listedInline(section.value, section) }];
  return groupsOf(section, kind).map((group) => {
    // Beside "Option 1" and "Option 2", other entries are remarks.
    const numbered = group.filter(({ text }) => isNumbered(text));
    const entries = numbered.length > 1 && kind !== "rejected" && group[0]?.kind === "item" ? numbered : group;
    return { kind, options: named(kind === "alternatives" ? evidentAmong(entries, section) : entries, kind) };
  });
}

/** No winner has to be found among alternatives, so each needs evidence that it is one. The section's name may be that. */
function evidentAmong(entries: Part[], { label }: Part): Part[] {
  const isEvident = (part: Part) => isNumbered(part.text) || isProposedAlternative(part);
  const others = entries.filter((part) => isEvident(part) || !isAboutATopic(part));
  const isMixed = /rationale|drawbacks| and (?!rejected)/i.test(label) && !CONSIDERED.test(label);
  const isByTopic = entries[0]?.kind === "heading" && others.length * 2 <= entries.length;
  if (isMixed || isByTopic) return others.filter(isEvident);
  return others.filter(
    (part) => CONSIDERED.test(label) || part.kind !== "heading" || isEvident(part) || mayBeAlternative(part),
  );
}

/**
 * A section lists its options as bullets, as subheadings, as bold lines or as the rows of a table. Bullets under
 * several lead-ins answer several questions, each with a winner of its own.
 */
function groupsOf(section: Part, kind: OptionList["kind"]): Part[][] {
  const candidates = section.parts.filter(canBeOption);
  const [items = [], headings = [], rows = []] = ["item", "heading", "row"].map((one) =>
    candidates.filter((part) => part.kind === one),
  );
  const labels = candidates.filter((part) => part.kind === "paragraph" && part.label && !introduces(part));

  if (headings.length > 0 && (kind !== "options" || items.length < 2)) {
    const entries = headings.flatMap((heading) => {
      const inner = heading.parts.filter(({ text, kind }) => kind === "heading" && ORDINAL.test(text));
      return inner.length > 1 ? inner : [heading];
    });
    return [entries];
  }
  if (labels.length > 1 || (labels.length > 0 && items.length === 0)) return [labels];

  const groups: Part[][] = [[]];
  let isList = true;
  for (const part of candidates) {
    if (part.kind === "paragraph") {
      const lead = sentencesOf(part.text).at(-1) ?? "";
      // Among prose about an alternative, bullets are its merits or steps unless they are announced as options.
      const isAboutOne = /:$/.test(lead) && ANNOUNCES_ASPECTS.test(lead);
      const isAnnounced =
        ANNOUNCES_OPTIONS.test(lead) && !/\b(?:pros|cons|drawbacks|(?:dis)?advantages|downsides)\b/i.test(lead);
      isList = isAnnounced || (!isAboutOne && (kind !== "alternatives" || (part.label !== "" && introduces(part))));
      if (/[:：]$/.test(lead)) groups.push(introduces(part) && isList ? part.parts.filter(canBeOption) : []);
    } else if (part.kind === "item" && isList) groups.at(-1)?.push(...(listsOptions(part) ? part.parts : [part]));
  }
  const lists = groups.filter((group) => group.length > 0);
  if (lists.length === 0) return [rowsOf(rows, section)];
  return kind === "options" && lists.every((list) => list.length > 1) ? lists : [lists.flat()];
}

/** Whether the bullets under a bullet are options, as under "For backups:", and not its drawbacks or steps. */
function listsOptions(item: Part): boolean {
  const sentences = sentencesOf(item.text);
  const lead = sentences.at(-1) ?? "";
  const isAnnounced =
    /\b(?:two|three|four|several|following|these) (?:\w+ )?(?:alternative|option|approache|variant|way)|\bconsider\w* other\b/i.test(
      lead,
    );
  // "kafka-js:" is itself the name of one.
  const isName = /^\p{Ll}\S*:$/u.test(lead);
  const isHeading = sentences.length === 1 && item.label !== "" && !isName && !ANNOUNCES_ASPECTS.test(lead);
  return item.parts.length > 0 && introduces(item) && (isAnnounced || isHeading);
}

function isNumbered(text: string): boolean {
  return ORDINAL.exec(text)?.[1] !== undefined;
}

/** The rows below a table's header, each with its cells as labelled parts. */
function rowsOf(rows: Part[], section: Part): Part[] {
  const header = section.parts.find(({ kind }) => kind === "row");
  if (!header || !NAMES_OPTIONS.test(header.label.replace(/s$/, ""))) return [];
  const labels = header.value.split(" | ");
  return rows
    .filter((row) => row !== header)
    .map((row) => {
      const cell = (value: string, column: number): Part => ({
        ...row,
        kind: "item",
        label: labels[column] ?? "",
        text: value,
        value,
      });
      return { ...row, text: row.label, value: "", parts: row.value.split(" | ").map(cell) };
    });
}

function canBeOption({ text, label, topic }: Part): boolean {
  return (
    !IS_NOTHING.test(text) &&
    !ASPECT.test(label) &&
    (topic === undefined || (topic === "alternatives" && label !== text))
  );
}

/** Whether a line such as "For backups:" only leads into a list of options. */
function introduces({ text, value, parts }: Part): boolean {
  const weighs = flatten(parts).some(({ label, text }) => ASPECT.test(label) || /^(?:good|bad|pro|con)\b/i.test(text));
  return /[:：]$/.test(text) && !ORDINAL.test(text) && !weighs && (value === "" || value === text);
}

function named(parts: Part[], kind: OptionList["kind"]): Option[] {
  return parts.slice(0, MOST_OPTIONS).flatMap((part, index) => {
    const [prefix = "", ordinal, digit] = ORDINAL.exec(part.text) ?? [];
    const position = (ordinal ?? digit ?? `${index + 1}`).toLowerCase();
    const line = part.text
      .slice(prefix.length)
      .replace(VERDICT, "")
      .replace(/^why not (.+?)\??$/i, "$1")
      .trim();
    // "Option 2" is no name for an option: its description is.
    if (line === "" || NO_NAME.test(line)) {
      const described = flatten(part.parts).find(
        ({ kind, value, label }) => kind !== "heading" && value && (!ASPECT.test(label) || /descri/i.test(label)),
      );
      const name = sentencesOf(described?.value ?? "")[0]?.replace(/[.:。]$/, "");
      return name
        ? [{ name: shorten(name, LONGEST_NAME), position, isNumbered: ordinal !== undefined, part, remark: "" }]
        : [];
    }
    const label = part.kind === "heading" ? "" : part.label.slice(prefix.length).replace(VERDICT, "").trim();
    // Bold words name an option when a description follows them, not when the rest of a phrase does.
    const isName =
      label &&
      (part.isBold || sentencesOf(label).length === 1) &&
      !NO_NAME.test(label) &&
      (part.isBold || kind !== "options") &&
      !/^ \p{Ll}/u.test(line.slice(label.length));
    const opening = part.kind === "heading" ? line : (sentencesOf(line)[0] ?? "");
    const head = isName
      ? label
      : (opening.split(kind === "options" ? REMARK : new RegExp(`${REMARK.source}|: |：| [-–—]+ `, "i"))[0] ?? "");
    const name = part.kind === "heading" ? line : head;
    const remark = line.slice(name.length).replace(/^[\s:：,.–—-]+/, "");
    return name
      ? [
          {
            name: shorten(name.replace(/(?<!\.)[.:：。]$/, ""), LONGEST_NAME),
            position,
            isNumbered: ordinal !== undefined,
            part,
            remark,
          },
        ]
      : [];
  });
}

/** A Y-statement: "we decided for X and neglected Y and Z, to achieve…". */
function neglectedIn(document: AdrDocument): OptionList[] {
  const prose = document.parts.map(({ text }) => text).join(" ");
  const others =
    /\bwe decided (?:for|on|to)\b.{1,400}?\b(?:neglected|neglecting|and against|and discarded):? (.{1,400}?)[,.]? (?:in order )?to achieve\b/i.exec(
      prose,
    )?.[1];
  const part = document.parts.find(({ text }) => /\bwe decided\b/i.test(text));
  return others && part ? [{ kind: "rejected", options: listedInline(others, part) }] : [];
}

/** "Kafka, RabbitMQ (one more server) or cron" */
function listedInline(text: string, source: Part): Option[] {
  if (sentencesOf(text).length > 1 || IS_NOTHING.test(text) || /^(?:none|n\/a|we|there)\b/i.test(text)) return [];
  const names = text.split(text.includes(";") ? /; (?:and |or )?/ : /(?:,? (?:and|or) |, )(?![^()]*\))/);
  return names.slice(0, MOST_OPTIONS).map((entry, index) => {
    const [, name = entry, remark = ""] = /^([^(]+) \((.+)\)\.?$/.exec(entry) ?? [];
    const part = { ...source, text: entry, parts: [] };
    return {
      name: shorten(name.replace(/\.$/, ""), LONGEST_NAME),
      position: `${index + 1}`,
      isNumbered: false,
      part,
      remark,
    };
  });
}
