import { writeFrontMatter } from "../../src/lib/front-matter.ts";
import { pathOf as decisionPath, formatDecision } from "../../src/record/decisions/write.ts";
import { type Convention, MEMORY_TYPES, type Memory } from "../../src/record/memories/entry.ts";
import { formatEntry, pathOf } from "../../src/record/memories/format.ts";
import { CONVENTIONS, MEMORIES } from "../../src/record/memories/kinds.ts";
import { madeUpDecisions, Prose } from "../prose.ts";

/** Proposals and conflicts wait for a person, so a larger record has no more of them. */
const WAITING = 20;

const padded = (index: number): string => String(index).padStart(10, "0");
export const memoryId = (index: number): string => `mem-${padded(index)}`;
export const conventionId = (index: number): string => `con-${padded(index)}`;
export const conflictId = (index: number): string => `cfl-${padded(index)}`;
export const proposalNumber = (size: number, index: number): number => size + 2 + index;

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** `size` decisions and memories, with conventions, questions, changes and specs in proportion, as text by path. */
export function madeUpRecord(size: number): Record<string, string> {
  const prose = new Prose(size + 1);
  const document = () => `# ${prose.words(4)}\n\n${prose.sentences(20)}\n`;
  const proposals = times(WAITING, (index) => {
    const fields = { date: "2026-03-16", version: 1, status: "proposed", confidence: "medium" } as const;
    const texts = { title: `Try ${prose.words(4)}`, rationale: prose.sentences(8), files: [], rejected: [] };
    const decision = { number: proposalNumber(size, index), ...fields, ...texts };
    return [decisionPath(decision), formatDecision(decision, { proposed_rule: texts.title })];
  });
  const memories = times(size, (index) => {
    const memory = {
      title: prose.words(5),
      type: MEMORY_TYPES[index % MEMORY_TYPES.length],
      tags: prose.words(2).split(" "),
      created_at: new Date(Date.UTC(2026, 0, 1, index)).toISOString(),
      content: prose.sentences(4),
    };
    return [pathOf(MEMORIES, memoryId(index), memory.title), formatEntry<Memory>(memory)];
  });
  const conventions = times(size / 4, (index) => [
    pathOf(CONVENTIONS, conventionId(index), "rule"),
    formatEntry<Convention>({ weight: index % 100, content: prose.sentences(1) }),
  ]);
  const specs = times(size / 10, (index) => [
    [`specs/changes/change-${index}/proposal.md`, document()],
    [`specs/changes/change-${index}/design.md`, document()],
    [`specs/capabilities/capability-${index}.md`, document()],
  ]);
  const conflicts = times(WAITING, (index) => [
    `conflicts/${conflictId(index)}.md`,
    writeFrontMatter({ path: "stack.md", reason: "Both sides changed it." }) + document(),
  ]);
  const questions = times(size / 10, (index) => `- [Q${index + 1}] ${prose.words(10)}?\n`);
  return Object.fromEntries([
    ...madeUpDecisions(size),
    ...proposals,
    ...memories,
    ...conventions,
    ...specs.flat(),
    ...conflicts,
    ["open-questions.md", `# Open Questions\n\n${questions.join("")}`],
    ["stack.md", "# Stack\n\n- **Node**\n"],
  ]);
}

/** `count` source files of ten functions each. */
export function madeUpSources(count: number): Record<string, string> {
  const prose = new Prose(count + 2);
  const functionOf = (index: number) =>
    `/** ${prose.sentences(1)} */\nexport function step${index}(input) {\n  return ${prose.words(6).replaceAll(" ", " + input.")};\n}\n`;
  return Object.fromEntries(
    times(count, (index) => [`src/part-${index % 20}/file-${index}.ts`, times(10, functionOf).join("\n")]),
  );
}

/** An outline of `count` nodes, seven to a parent. */
export function madeUpOutline(prose: Prose, count: number, node = 0, indent = ""): string {
  if (node >= count) return "";
  const children = times(7, (at) => madeUpOutline(prose, count, node * 7 + at + 1, `${indent}  `));
  return `${indent}- ${prose.words(4)}\n${children.join("")}`;
}
