import { GitBranch } from "lucide-react";
import { Fragment, useState } from "react";
import type { Graph, GraphNode } from "../../src/record/graph/graph.ts";
import { connectedGroups } from "../../src/record/graph/groups.ts";
import { DecisionLine } from "../decisions/status.tsx";
import { Tabs } from "../ui/form.tsx";
import { GroupHeading, LongList, Row } from "../ui/list.tsx";
import { Empty } from "../ui/states.tsx";
import { sentenceCase } from "../ui/words.ts";

export interface ViewProps {
  graph: Graph;
  selected: number | undefined;
  onSelect(number: number): void;
}

const monthFormat = new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric", timeZone: "UTC" });

export function categoryOf({ decision_type: type }: GraphNode): string {
  return type ? sentenceCase(type) : "No category";
}

function NodeRow({ node, selected, onSelect }: { node: GraphNode } & Omit<ViewProps, "graph">) {
  return (
    <Row isCurrent={node.number === selected} onClick={() => onSelect(node.number)}>
      <DecisionLine {...node} type={node.decision_type} />
    </Row>
  );
}

/** Each thread of supersessions, from what holds today back to where it began. */
export function LineageView({ graph, ...selection }: ViewProps) {
  const nodes = new Map(graph.nodes.map((node) => [node.number, node]));
  const threads = connectedGroups(graph.supersession_edges);
  if (threads.length === 0) {
    return (
      <Empty icon={GitBranch} title="Nothing has been superseded">
        When a decision takes the place of another, their thread appears here.
      </Empty>
    );
  }
  return (
    <div className="reading">
      <LongList items={threads} step={10}>
        {({ nodes: numbers, edges }) => (
          <div key={numbers[0]} className="thread">
            {newestFirst(numbers, edges).map(({ number, depth }) => (
              <div key={number} className={depth > 0 ? "replaced" : ""} style={{ marginLeft: Math.min(depth, 5) * 22 }}>
                <NodeRow node={nodes.get(number) as GraphNode} {...selection} />
              </div>
            ))}
          </div>
        )}
      </LongList>
    </div>
  );
}

/** Every decision of a thread once, each below the one that replaced it. */
function newestFirst(numbers: number[], edges: Graph["supersession_edges"]): { number: number; depth: number }[] {
  const replacedBy = Map.groupBy(edges, ({ from }) => from);
  const replaced = new Set(edges.map(({ to }) => to));
  // The last is taken first. Those that were replaced are here too, in case a hand edit made a cycle.
  const waiting = numbers
    .toSorted((a, b) => Number(replaced.has(b)) - Number(replaced.has(a)))
    .map((number) => ({ number, depth: 0 }));
  const order = new Map<number, { number: number; depth: number }>();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (order.has(next.number)) continue;
    order.set(next.number, next);
    for (const { to } of replacedBy.get(next.number) ?? []) waiting.push({ number: to, depth: next.depth + 1 });
  }
  return [...order.values()];
}

export function TimelineView({ graph, ...selection }: ViewProps) {
  const monthOf = (node: GraphNode | undefined) => node?.date?.slice(0, 7) ?? "";
  const nodes = graph.nodes.toSorted((a, b) => (b.date ?? "").localeCompare(a.date ?? "") || b.number - a.number);
  const months = Map.groupBy(nodes, monthOf);
  return (
    <LongList items={nodes}>
      {(node, place) => {
        const month = monthOf(node);
        return (
          <Fragment key={node.number}>
            {(place === 0 || month !== monthOf(nodes[place - 1])) && (
              <GroupHeading
                title={month ? monthFormat.format(Date.parse(month)) : "No date"}
                count={months.get(month)?.length}
              />
            )}
            <NodeRow node={node} {...selection} />
          </Fragment>
        );
      }}
    </LongList>
  );
}

export function CategoriesView({ graph, ...selection }: ViewProps) {
  const categories = Map.groupBy(graph.nodes.toReversed(), categoryOf);
  const options = [...categories]
    .map(([label, { length }]) => ({ value: label, label, count: length }))
    .sort((a, b) => b.count - a.count);
  const [wanted, setWanted] = useState("");
  const chosen = categories.has(wanted) ? wanted : (options[0]?.value ?? "");
  return (
    <>
      <div className="toolbar">
        <Tabs label="Category" options={options} value={chosen} onChange={setWanted} />
      </div>
      <LongList key={chosen} items={categories.get(chosen) ?? []}>
        {(node) => <NodeRow key={node.number} node={{ ...node, decision_type: null }} {...selection} />}
      </LongList>
    </>
  );
}
