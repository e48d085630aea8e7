import { type AdrDocument, partsAbout } from "./document.ts";
import { ASPECT, contentOf, flatten, type Part } from "./outline.ts";
import { sentencesOf, shorten } from "./prose.ts";

export interface Option {
  name: string;
  /** How the text refers to it: "2" or "b". */
  position: string;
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
const ORDINAL =
  /^\W{0,3}(?:(?:option|alternative|alt|approach|solution|proposal) #?(\d\d?|[a-z]|[ivx]{2,4})(?:$|\]|\s?[.:)–—-]| (?=\())|(\d\d?|[a-z])[.)] )[\s:–—-]*/i;
const VERDICT =
  /\s?[([](?:chosen|selected|recommended|preferred|accepted|rejected|discarded|not \w+)\b[^()[\]]*[)\]]|[✅❌✔✓✗]\uFE0F?/giu;
const ANNOUNCES_OPTIONS = /\b(?:alternatives|options|approaches|solutions)\b|\b(?:considered|evaluated|rejected):$/i;
const REMARK = /(?:[,:]| [-–—]+)? (?:(?:was|is|were) )?(?=(?:rejected|discarded|dismissed|ruled out|not chosen)\b)/i;

export function optionListsOf(document: AdrDocument): OptionList[] {
  const lists = (["rejected", "options", "alternatives"] as const)
    .flatMap((kind) =>
      partsAbout(document, kind)
        .slice(0, MOST_SECTIONS)
        .map((section) => ({ kind, options: optionsIn(section, kind) })),
    )
    .filter(({ options }) => options.length > 0);
  if (lists.length > 0) return lists;

  const compared = comparedOptionsOf(document);
  const numbered = document.parts.filter(
    (part) => part.kind !== "row" && /^\W*(?:option|alternative) /i.test(part.text),
  );
  const options =
    compared.length > 0
      ? compared
      : named(
          numbered.filter(({ text }) => ORDINAL.test(text)),
          "options",
        );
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

function optionsIn(section: Part, kind: OptionList["kind"]): Option[] {
  if (section.value && section.kind !== "heading" && section.parts.length === 0)
    return listedInline(section.value, section);
  return named(entriesOf(section, kind), kind);
}

/** A section lists its options as bullets, as subheadings, as bold lines or as the rows of a table. */
function entriesOf(section: Part, kind: OptionList["kind"]): Part[] {
  const candidates = section.parts.filter(canBeOption);
  const [items = [], headings = [], rows = []] = ["item", "heading", "row"].map((one) =>
    candidates.filter((part) => part.kind === one),
  );
  const labels = candidates.filter((part) => part.kind === "paragraph" && part.label && !introduces(part));
  const groups = candidates
    .filter((part) => part.kind === "paragraph" && introduces(part))
    .flatMap(({ parts }) => parts.filter(canBeOption));

  if (headings.length > 0 && (kind !== "options" || items.length < 2)) {
    return headings.flatMap((heading) => {
      const inner = heading.parts.filter(({ text, kind }) => kind === "heading" && ORDINAL.test(text));
      return inner.length > 1 ? inner : [heading];
    });
  }
  if (labels.length > 1 || (labels.length > 0 && items.length === 0)) return labels;
  // Among prose about an alternative, bullets are its merits or steps unless they are announced as a list of options.
  const [opening] = contentOf(section);
  const isList =
    kind !== "alternatives" ||
    opening?.kind === "item" ||
    ANNOUNCES_OPTIONS.test(sentencesOf(opening?.text ?? "").at(-1) ?? "");
  const bullets = [...groups, ...(isList ? items : [])].flatMap((item) =>
    item.text.endsWith(":") && introduces(item) && item.parts.length > 0 ? item.parts : [item],
  );
  return bullets.length > 0 ? bullets : rowsOf(rows, section);
}

/** The rows below a table's header, each with its cells as labelled parts. */
function rowsOf(rows: Part[], section: Part): Part[] {
  const header = section.parts.find(({ kind }) => kind === "row");
  if (!header || !/option|alternative|approach|solution|candidate|name|tool/i.test(header.label)) return [];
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
  const isNothing = /^\W*(?:none|n\/a|tbd|same as\b.*|see\b.*)?[\s.…]*$/i.test(text);
  return !isNothing && !ASPECT.test(label) && (topic === undefined || (topic === "alternatives" && label !== text));
}

/** Whether a line such as "For backups:" only leads into a list of options. */
function introduces({ text, value, parts }: Part): boolean {
  const weighs = flatten(parts).some(({ label, text }) => ASPECT.test(label) || /^(?:good|bad|pro|con)\b/i.test(text));
  return text.endsWith(":") && !ORDINAL.test(text) && !weighs && (value === "" || value === text);
}

function named(parts: Part[], kind: OptionList["kind"]): Option[] {
  return parts.slice(0, MOST_OPTIONS).flatMap((part, index) => {
    const [prefix = "", word, digit] = ORDINAL.exec(part.text) ?? [];
    const position = (word ?? digit ?? `${index + 1}`).toLowerCase();
    const line = part.text.slice(prefix.length).replace(VERDICT, "").trim() || (part.parts[0]?.text ?? "");
    const label = part.kind === "heading" ? "" : part.label.slice(prefix.length).replace(VERDICT, "").trim();
    // Bold words name an option when a description follows them, not when the rest of a phrase does.
    const isName = label && (part.isBold || kind !== "options") && !/^ \p{Ll}/u.test(line.slice(label.length));
    const opening = part.kind === "heading" ? line : (sentencesOf(line)[0] ?? "");
    const head = isName
      ? label
      : (opening.split(kind === "options" ? REMARK : new RegExp(`${REMARK.source}|: | [-–—]+ `, "i"))[0] ?? "");
    const name = part.kind === "heading" ? line : head;
    const remark = line.slice(name.length).replace(/^[\s:,.–—-]+/, "");
    return name ? [{ name: shorten(name.replace(/[.:]$/, ""), LONGEST_NAME), position, part, remark }] : [];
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
  if (sentencesOf(text).length > 1 || /^(?:none|n\/a|we|there)\b/i.test(text)) return [];
  const names = text.split(text.includes(";") ? /; (?:and |or )?/ : /(?:,? (?:and|or) |, )(?![^()]*\))/);
  return names.slice(0, MOST_OPTIONS).map((entry, index) => {
    const [, name = entry, remark = ""] = /^([^(]+) \((.+)\)\.?$/.exec(entry) ?? [];
    const part = { ...source, text: entry, parts: [] };
    return { name: shorten(name.replace(/\.$/, ""), LONGEST_NAME), position: `${index + 1}`, part, remark };
  });
}
