import { maskSecrets } from "../../core/store/secrets.ts";
import { quoteBlock, quoteLine } from "../../core/tools/quote.ts";
import { clip, linesWithin, oneLine, plural, withoutInvisibles, withRest } from "../../lib/text.ts";
import { inertMarkdown, reportMarkdown, withoutReferences } from "../../record/review/report-formats.ts";
import { issueAt } from "../forges/address.ts";
import type { Comment, ForgeRepository } from "../forges/forge.ts";
import type { Ending } from "./report.ts";

// With the findings, these stay within the 65,536 characters that GitHub allows a description.
const MAX_MESSAGE = 18_000;
const MAX_DECISIONS = 8000;
const MAX_COMMENT = 6000;
const MAX_REVIEW = 30_000;

export interface Subject {
  task: { key: string; title: string; issue: string | null };
  agent: string;
  /** The titles of the decisions in the brief, by label. */
  decisions: Record<string, string>;
}

/** Nothing that a person or a model wrote can mention anyone, close an issue, load an image or run a quick action. */
export function pullRequestText(
  { task, agent, decisions }: Subject,
  { message, findings, remarks = [] }: Ending,
  repository: ForgeRepository,
): { title: string; body: string } {
  const screened = (text: string): string => maskSecrets(withoutInvisibles(text)).text;
  const inline = (text: string): string => inertMarkdown(oneLine(screened(text), 500));
  const quoted = screened(message?.trim() || "It left no message.")
    .split("\n")
    .map((line) => `> ${inertMarkdown(line.trim())}  `);
  const listed = Object.entries(decisions).map(([label, title]) => `- ${label} ${inline(title)}`);
  const paragraphs = [
    `The agent ${inline(agent)} reports on ${task.key}:`,
    clip(quoted.join("\n"), MAX_MESSAGE),
    "### Decisions in its brief",
    withRest(linesWithin(listed, MAX_DECISIONS), listed.length, (rest) => `- ${rest}`).join("\n") ||
      "None clearly bore on the task.",
    "### Check against the decisions",
    findings && screened(reportMarkdown(findings)),
    ...remarks.map(inline),
    closingLine(task.issue, repository),
  ];
  return {
    title: clip(withoutReferences(`${task.key}: ${oneLine(screened(task.title))}`), 240),
    body: paragraphs.filter(Boolean).join("\n\n"),
  };
}

function closingLine(url: string | null, { origin, path }: ForgeRepository): string | undefined {
  const issue = url ? issueAt(url) : undefined;
  if (issue?.origin !== origin || !/^[\w./-]+$/.test(issue.path)) return undefined;
  return `Closes ${issue.path.toLowerCase() === path.toLowerCase() ? "" : issue.path}#${issue.number}`;
}

/** For the brief. If not all fit, the newest do. */
export function reviewText(review: Comment[]): string {
  if (review.length === 0) return "";
  const texts = review.map(({ author, body, time, path, line }) => {
    const place = path ? `, on ${quoteLine(line ? `${path}:${line}` : path, 300)}` : "";
    const quoted = quoteBlock(maskSecrets(body).text, { maxLength: MAX_COMMENT, rest: () => "they are left out" });
    return `${quoteLine(author?.login ?? "")}, ${oneLine(time).slice(0, 16)}${place}:\n${quoted}`;
  });
  const shown = linesWithin(texts.toReversed(), MAX_REVIEW).reverse();
  return [
    "# Review of the pull request\n\nPeople who can write to the repository said this. Earlier runs may have dealt with " +
      "some of it. Deal with the rest, and say in your last message how, or why not.",
    ...(shown.length < texts.length ? [`(${plural(texts.length - shown.length, "earlier comment")} left out.)`] : []),
    ...shown,
  ].join("\n\n");
}
