import { editFrontMatter } from "../../../lib/front-matter.ts";
import { splitFrontMatter } from "../../../lib/markdown.ts";
import type { FollowedAdr } from "../follow/readings.ts";
import { markupOf } from "../log-files.ts";
import { topicOf } from "../read/topics.ts";
import { statusPhraseOf } from "./habits.ts";
import { fieldIn } from "./layout.ts";
import { syntaxOf } from "./markup.ts";
import { yamlScalar } from "./yaml-scalar.ts";

/** Whether its status stands, or would stand, in YAML, where a link is only so many brackets. */
export function hasStatusInYaml({ statusSpan, span }: FollowedAdr, text: string): boolean {
  const { head } = splitFrontMatter(text);
  if (!statusSpan) return head !== "" && span.start < head.length;
  return !markupOf(statusSpan.file) || statusSpan.start < head.length;
}

/** The file that holds an ADR's status, with `status` in its place and nothing else changed. `text` is normalized. */
export function restated(adr: FollowedAdr, text: string, status: string, label: string): string | undefined {
  const { statusSpan, statusText, span, claims } = adr;
  const isYaml = hasStatusInYaml(adr, text);
  if (!statusSpan) {
    if (isYaml) return editFrontMatter(text, { status: status.charAt(0).toLowerCase() + status.slice(1) });
    const lines = text.slice(span.start, span.end).split("\n");
    const [title] = syntaxOf(span.file).headingsIn(lines);
    if (!title) return undefined;
    // AsciiDoc's attributes follow the title at once.
    const end = lines.findIndex((line, at) => at >= title.end && !line.startsWith(":"));
    const at = span.start + lines.slice(0, end < 0 ? undefined : end).join("\n").length;
    return `${text.slice(0, at)}\n\n${label}: ${status}${text.startsWith("\n\n", at) ? "" : "\n"}${text.slice(at)}`;
  }
  // "Accepted, supersedes ADR-3" must go on saying what it supersedes.
  const rest = statusText.slice(statusPhraseOf(statusText).length);
  const namesOthers = claims.some(
    ({ relation, text: named }) => relation === "supersedes" && rest.includes(named.slice(0, 8)),
  );
  const value = namesOthers || rest.includes("](") ? status + rest : status;
  const [before, after] = [text.slice(0, statusSpan.start), text.slice(statusSpan.end)];
  // The model's picture belongs to its old status.
  const lead = before.replace(/\p{Extended_Pictographic}\uFE0F? *$/u, "");
  const written = isYaml && !/["']$/.test(lead) ? yamlScalar(value) : value;
  if (statusSpan.file !== span.file) return lead + written + after;
  const end = span.end - statusSpan.end;
  return lead + written + withEchoes(after.slice(0, end), statusText, value) + after.slice(end);
}

/** Some logs state the status twice, as in front matter and again below the title. Both must say the same. */
function withEchoes(rest: string, old: string, status: string): string {
  const lines = rest.split("\n");
  const isOld = (words = ""): boolean => words.trim().toLowerCase() === old.toLowerCase();
  const topicAt = (line = "") => topicOf(line.replace(/^[#=]+ /, ""));
  const end = lines.findIndex((line) => ["context", "decision", "options"].includes(topicAt(line) ?? ""));
  const echoed = lines.map((line, at) => {
    if (at === 0 || (end >= 0 && at > end)) return line;
    const field = fieldIn(line);
    // A remark in brackets stays.
    const [, words, remark = ""] = /^(.*?)( ?[(（].*)?$/.exec(field?.value ?? "") ?? [];
    if (field?.topic === "status" && isOld(field.value)) return field.like(status);
    if (field?.topic === "status" && isOld(words)) return field.like(status + remark);
    return isOld(line) && lines.slice(Math.max(0, at - 3), at).some((above) => topicAt(above) === "status")
      ? status
      : line;
  });
  return echoed.join("\n");
}
