import { EVERY_ITEM } from "../../core/search/collection.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { readFrontMatter } from "../../lib/front-matter.ts";
import { normalized } from "../../lib/text-file.ts";
import { addedTo, type Decision } from "../decisions/decision.ts";
import { type DecisionSummary, numbersCitedIn } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { openQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { connectedGroups, type Edge } from "./groups.ts";

export interface GraphNode extends Pick<Decision, "number" | "title" | "status" | "confidence"> {
  decision_type: string | null;
  date: string | null;
  body?: string;
}

export type Graph = Awaited<ReturnType<typeof graphOf>>;

/** The record's decisions and what links them, in the shape of Nauro's graph. Without bodies, no decision is read. */
export async function graphOf(context: ToolContext, withBodies: boolean) {
  // An approved update is part of the decision that it was added to, and was not replaced by it.
  const isDrawn = (one: DecisionSummary): boolean => !one.isSeed && addedTo(one) === undefined;
  const all = (await context.collection(DECISIONS)).find(EVERY_ITEM).filter(isDrawn);
  const byNumber = new Map<number, DecisionSummary>();
  const duplicates = new Set<number>();
  for (const decision of all.sort((a, b) => a.number - b.number || (a.path < b.path ? -1 : 1))) {
    if (byNumber.has(decision.number)) duplicates.add(decision.number);
    else byNumber.set(decision.number, decision);
  }
  if (duplicates.size > 0)
    context.warn(`Several files have the number ${[...duplicates].join(", ")}. The graph shows the first of each.`);

  const nodes: GraphNode[] = [];
  for (const { number, title, status, decisionType, confidence, date, path } of byNumber.values()) {
    const body = withBodies
      ? await context.readIfAble(path, (file) => readFrontMatter(normalized(file)).body)
      : undefined;
    nodes.push({ number, title, status, decision_type: decisionType ?? null, confidence, date: date ?? null, body });
  }
  const { supersessions, citations } = edgesAmong(byNumber);
  const components = connectedGroups(supersessions).map((group) => ({
    ...group,
    branch_points: branchPointsOf(group.edges),
  }));
  const questions = (await context.readIfAble(QUESTIONS_PATH, openQuestions)) ?? [];
  return {
    payload_version: 2,
    project: context.call.project.name,
    decision_count: nodes.length,
    max_decision_number: nodes.at(-1)?.number ?? 0,
    nodes,
    supersession_edges: supersessions,
    citation_edges: citations,
    components,
    open_questions: questions.map(({ id, text }) => ({
      id,
      body: text,
      references: numbersCitedIn(text).filter((number) => byNumber.has(number)),
    })),
    stats: {
      isolated_node_count: nodes.length - components.flatMap((one) => one.nodes).length,
      supersession_edge_count: supersessions.length,
      citation_edge_count: citations.length,
      component_count: components.length,
      branch_point_count: components.flatMap((one) => one.branch_points).length,
      duplicate_numbers: [...duplicates],
    },
  };
}

/** A pair of decisions that a supersession links is not also linked by a citation. */
function edgesAmong(byNumber: Map<number, DecisionSummary>): { supersessions: Edge[]; citations: Edge[] } {
  const taken = new Set<string>();
  const newEdges = (pairs: [number | undefined, number | undefined][]): Edge[] =>
    pairs
      .flatMap(([from = -1, to = -1]) => {
        if (from === to || !byNumber.has(from) || !byNumber.has(to) || taken.has(`${from} ${to}`)) return [];
        taken.add(`${from} ${to}`);
        return { from, to };
      })
      .sort((a, b) => a.from - b.from || a.to - b.to);

  const decisions = [...byNumber.values()];
  const supersessions = newEdges(
    decisions.flatMap(({ number, status, supersedes, supersededBy }) => [
      [supersededBy, number],
      // A proposal has replaced nothing until it is approved, and only cites what it would.
      [number, status === "proposed" || status === "rejected" ? undefined : supersedes],
    ]),
  );
  for (const { from, to } of supersessions) taken.add(`${to} ${from}`);
  return {
    supersessions,
    citations: newEdges(
      decisions.flatMap(({ number, cites = [], supersedes, amends }) =>
        [...cites, supersedes, amends].map((to): [number, number | undefined] => [number, to]),
      ),
    ),
  };
}

/** Decisions with more than one predecessor or more than one successor. */
function branchPointsOf(edges: Edge[]): number[] {
  const repeated = (numbers: number[]) =>
    numbers.sort((a, b) => a - b).filter((one, place) => one === numbers[place - 1]);
  const points = [...repeated(edges.map(({ from }) => from)), ...repeated(edges.map(({ to }) => to))];
  return [...new Set(points)].sort((a, b) => a - b);
}
