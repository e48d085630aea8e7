import { VERSION } from "../../core/projects/installation.ts";
import { MAX_REPLY_LENGTH, quoteLine } from "../../core/tools/quote.ts";
import { linesWithin, oneLine, plural, someOf, withRest } from "../../lib/text.ts";
import { checkableText, HOW_TO_RAISE } from "../decisions/coverage.ts";
import { reminderParts } from "../discovery/text.ts";
import type { DiffReport, GoverningFinding, RejectedFinding } from "./check-changes.ts";
import type { Repeat } from "./repeats.ts";

/** Findings of one alternative of one decision. */
type Uses = [RejectedFinding, ...RejectedFinding[]];

const MOST_USES_SHOWN = 20;

/** How a format makes users' text safe: `words` for prose, `code` for a path or a name. */
interface Quoting {
  words(text: string, maxLength: number): string;
  code(text: string): string;
}

const PLAIN: Quoting = { words: quoteLine, code: (text) => oneLine(text, 200) };

const MARKDOWN: Quoting = {
  words: (text, maxLength) => inertMarkdown(quoteLine(text, maxLength)),
  code: (text) => `\`${oneLine(text, 200).replaceAll("`", "'")}\``,
};

const VERBS: Record<RejectedFinding["kind"], string> = {
  dependency: "adds the dependency",
  import: "imports",
  service: "uses the service",
  code: "uses",
};

const FINDINGS = {
  rejected: "rejected something that is used here",
  doubtful: "may have rejected something that is used here",
  governs: "governs this file",
  history: "undid what is done again here",
};

/** A line that a forge shows as it was written. */
export function inertMarkdown(line: string): string {
  return withoutReferences(line.replace(/[\\`*_[\]<>|~&!$]/g, "\\$&"));
}

/** The joiner keeps a forge from reading `@name`, `#12`, `GH-12` or an address as a mention or a link. */
export function withoutReferences(text: string): string {
  return text.replace(/[@#]|:(?=\/\/)|www(?=\.)|\bG[HL](?=-\d)/gi, "$&\u2060");
}

export function reportText(report: DiffReport): string {
  return listed(report, PLAIN, "\n  ", (heading) => heading);
}

export function reportMarkdown(report: DiffReport): string {
  return listed(report, MARKDOWN, "\\\n  ", (heading) => `\n**${heading}**\n`);
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function reportGithub(report: DiffReport): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  const commands = inTurns(annotationsOf(report)).map(({ finding, path, line, id, message }) => {
    const place = `file=${property(path)},line=${line},title=${labelIn(id)}`;
    return `::${finding === "rejected" ? "warning" : "notice"} ${place}::${data(message)}`;
  });
  return [...commands, summaryOf(report)].join("\n");
}

export function reportSarif(report: DiffReport): string {
  const annotations = annotationsOf(report);
  const ruleOf = ({ id, finding }: Annotation): string => `${finding}/${labelIn(id)}`;
  // GitHub's code scanning asks for all three texts.
  const described = (one: Annotation) => ({
    id: ruleOf(one),
    shortDescription: { text: oneLine(one.title, 200) },
    fullDescription: {
      text: `${labelIn(one.id)} ${FINDINGS[one.finding]}.`,
    },
    help: {
      text: `Read it with: ${one.finding === "history" ? "git show" : `precedent get-${one.id.startsWith("con-") ? "convention" : "decision"}`} ${labelIn(one.id)}`,
    },
  });
  const rules = new Map(annotations.map((one) => [ruleOf(one), described(one)]));
  const results = annotations.map((one) => ({
    ruleId: ruleOf(one),
    level: one.finding === "rejected" ? "warning" : "note",
    // In a SARIF message, brackets make a link and braces a placeholder.
    message: { text: one.message.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: {
            uri: one.path.toWellFormed().split("/").map(encodeURIComponent).join("/"),
            uriBaseId: "%SRCROOT%",
          },
          region: { startLine: one.line },
        },
      },
    ],
  }));
  const driver = { name: "Precedent", version: VERSION, rules: [...rules.values()] };
  const log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, results }],
  };
  return JSON.stringify(log, null, 2);
}

interface Annotation extends Pick<RejectedFinding, "id" | "title" | "path" | "line"> {
  finding: keyof typeof FINDINGS;
  message: string;
}

/** A governing decision is noted once, on its first file. */
function annotationsOf({ rejected, doubtful, governing, history = [] }: DiffReport): Annotation[] {
  const messageOf = (one: RejectedFinding): string => rejectedParts([one], PLAIN).join(". ");
  return [
    ...rejected.map((one): Annotation => ({ ...one, finding: "rejected", message: messageOf(one) })),
    ...doubtful.map((one): Annotation => ({ ...one, finding: "doubtful", message: `Perhaps: ${messageOf(one)}` })),
    ...history.map(
      (one): Annotation => ({
        ...one,
        id: one.commit.slice(0, 8),
        title: one.subject,
        finding: "history",
        message: `History, not a decision: ${reminderParts(one, quoteLine).join(". ")}`,
      }),
    ),
    ...governing.flatMap((one) =>
      one.files.slice(0, 1).map(
        (file): Annotation => ({
          ...one,
          ...file,
          finding: "governs",
          message: governingParts(one, PLAIN).join(". "),
        }),
      ),
    ),
  ];
}

/** GitHub shows only a step's first ten annotations of each level, so each decision gets one before any gets two. */
function inTurns(annotations: Annotation[]): Annotation[] {
  const counts = new Map<string, number>();
  const numbered = annotations.map((annotation) => {
    const key = `${annotation.finding === "rejected"} ${annotation.id}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { annotation, turn: counts.get(key) ?? 0 };
  });
  return numbered.sort((a, b) => a.turn - b.turn).map(({ annotation }) => annotation);
}

function listed(report: DiffReport, quoting: Quoting, lineBreak: string, heading: (text: string) => string): string {
  const section = (title: string, items: string[][], room: number): string[] => {
    const shown = linesWithin(
      items.map((parts) => `- ${parts.join(lineBreak)}`),
      room,
    );
    return items.length === 0
      ? []
      : [heading(title), ...withRest(shown, items.length, (rest) => `- ${rest}; \`--format json\` lists them all.`)];
  };
  return [
    summaryOf(report),
    ...section(
      "Rejected before. Take it out, or say why the decision should be superseded:",
      byAlternative(report.rejected).map((uses) => rejectedParts(uses, quoting)),
      MAX_REPLY_LENGTH / 2,
    ),
    ...section(
      "Perhaps rejected before. See whether the decision means this:",
      byAlternative(report.doubtful).map((uses) => rejectedParts(uses, quoting)),
      MAX_REPLY_LENGTH / 8,
    ),
    ...section(
      "Undone before. This is history, not a decision:",
      (report.history ?? []).map((one) => repeatParts(one, quoting)),
      MAX_REPLY_LENGTH / 10,
    ),
    ...section(
      "Check the change against these:",
      report.governing.map((one) => governingParts(one, quoting)),
      MAX_REPLY_LENGTH / 4,
    ),
  ].join("\n");
}

function summaryOf({ files_changed: changed, rejected, doubtful, governing, coverage }: DiffReport): string {
  if (changed === 0) return "There are no changes to check.";
  const found = [
    rejected.length > 0
      ? plural(rejected.length, "use of a rejected alternative", "uses of rejected alternatives")
      : "no rejected alternative found",
    ...(doubtful.length > 0 ? [plural(doubtful.length, "doubtful use")] : []),
    governing.length > 0 ? plural(governing.length, "governing decision") : "no governing decision",
  ];
  const files = `${plural(changed, "file")} changed`;
  const summary = `${files}: ${found.join(", ")}.`;
  if (!coverage || rejected.length + doubtful.length > 0) return summary;
  // An all-clear from a record that could not have objected would be a false one.
  if (coverage.checkable === 0 && governing.length === 0)
    return `${files}, but no decision could have objected: ${coverage.decisions === 0 ? "none is in force." : `${checkableText(coverage)}. ${HOW_TO_RAISE}`}`;
  return coverage.checkable < coverage.decisions
    ? `${summary} Only ${checkableText(coverage)}. ${HOW_TO_RAISE}`
    : summary;
}

function byAlternative(findings: RejectedFinding[]): Uses[] {
  const groups = new Map<string, Uses>();
  for (const finding of findings) {
    const key = `${finding.id} ${finding.alternative}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return [...groups.values()];
}

function rejectedParts(uses: Uses, { words, code }: Quoting): string[] {
  const [{ id, title, alternative, reason }] = uses;
  const shown = uses
    .slice(0, MOST_USES_SHOWN)
    .map(
      ({ path, line, kind, matched }) =>
        `The line ${code(`${oneLine(path, 180)}:${line}`)} ${VERBS[kind]} ${code(matched)}`,
    );
  return [
    `${labelIn(id)} ${words(title, 100)}`,
    ...withRest(shown, uses.length, (rest) => `${rest}; \`--format json\` lists them all`),
    `Rejected ${words(alternative, 80)}${reason && `: ${words(reason, 240)}`}`,
  ];
}

function repeatParts(repeat: Repeat, { words, code }: Quoting): string[] {
  return [
    `The line ${code(`${oneLine(repeat.path, 180)}:${repeat.line}`)} brings it back`,
    ...reminderParts(repeat, words),
  ];
}

function governingParts(
  { id, title, rationale_preview: lede, files, file_count: count }: GoverningFinding,
  { words, code }: Quoting,
): string[] {
  const shown = files.map(({ path, line }) => code(`${oneLine(path, 180)}:${line}`));
  return [
    `${labelIn(id)} ${words(title, 100)}`,
    `Governs ${someOf(shown, 3, count)}`,
    ...(lede ? [words(lede, 180)] : []),
  ];
}

/** `D042` for `decision-042`. */
export function labelIn(id: string): string {
  return id.replace("decision-", "D");
}
