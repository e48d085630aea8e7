import "./graph.css";
import { CircleHelp, SearchX, Waypoints, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { labelOf } from "../../src/record/decisions/decision.ts";
import type { Graph, GraphNode } from "../../src/record/graph/graph.ts";
import type { Edge } from "../../src/record/graph/groups.ts";
import { DecisionName, StatusBadge } from "../decisions/status.tsx";
import { IconButton } from "../ui/button.tsx";
import { useCommand } from "../ui/commands.ts";
import { Tabs } from "../ui/form.tsx";
import { Row } from "../ui/list.tsx";
import { Page, Section } from "../ui/page.tsx";
import { matcherOf, SearchBox } from "../ui/search-box.tsx";
import { Empty } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { CategoriesView, LineageView, TimelineView, type ViewProps } from "./lists.tsx";
import { MapView } from "./map.tsx";

const VIEWS = { Map: MapView, Lineage: LineageView, Timeline: TimelineView, Categories: CategoriesView, Questions };

interface GraphViewProps extends Omit<ViewProps, "onSelect"> {
  title: string;
  /** The name of the open tab, and the text of the filter, each with its setter. */
  tab: [string, (name: string) => void];
  filter: [string, (typed: string) => void];
  onSelect(number: number | undefined): void;
  /** The selected decision's text. */
  children(node: GraphNode): ReactNode;
}

/** The graph's whole screen, in the web app and in the file that `precedent graph` writes. */
export function GraphView({ title, graph, tab, filter, selected, onSelect, children }: GraphViewProps) {
  const [[wanted, setView], [typed, setTyped]] = [tab, filter];
  const view = Object.hasOwn(VIEWS, wanted) ? (wanted as keyof typeof VIEWS) : "Map";
  const shown = useMemo(() => narrowed(graph, typed), [graph, typed]);
  const node = graph.nodes.find(({ number }) => number === selected);
  useCommand({ title: "Close the decision", keys: "escape", run: () => onSelect(undefined) }, node !== undefined);
  const View = VIEWS[view];
  const tabs = (Object.keys(VIEWS) as (typeof view)[])
    .filter((name) => name !== "Questions" || graph.open_questions.length > 0)
    .map((name) => ({ value: name, label: name }));
  return (
    <Page
      title={title}
      actions={
        <span className="id">
          {typed && `${shown.nodes.length} of `}
          {graph.nodes.length} {graph.nodes.length === 1 ? "decision" : "decisions"}
        </span>
      }
      toolbar={
        <>
          <Tabs label="View" options={tabs} value={view} onChange={setView} />
          <SearchBox label="Filter" value={typed} onChange={setTyped} />
        </>
      }
    >
      <div className="graph" data-open={node !== undefined}>
        <div key={view} className="graph-view">
          {shown.nodes.length > 0 || view === "Questions" ? (
            <View graph={shown} selected={selected} onSelect={onSelect} />
          ) : typed ? (
            <Empty icon={SearchX} title="No decision matches">
              Try other words.
            </Empty>
          ) : (
            <Empty icon={Waypoints} title="No decisions yet">
              Record or import some, and they are drawn here with what links them.
            </Empty>
          )}
        </div>
        {node && (
          <aside key={node.number} aria-label="Selected decision">
            <div className="stack tight">
              <div className="inline">
                <span className="id">{labelOf(node.number)}</span>
                <StatusBadge status={node.status} />
                <span className="grow">
                  <Time value={node.date} />
                </span>
                <IconButton icon={X} label="Close" onClick={() => onSelect(undefined)} />
              </div>
              <h2 className="title">{node.title}</h2>
            </div>
            <Links graph={graph} selected={node.number} onSelect={onSelect} />
            {children(node)}
          </aside>
        )}
      </div>
    </Page>
  );
}

function narrowed(graph: Graph, typed: string): Graph {
  if (!typed.trim()) return graph;
  const matches = matcherOf(typed);
  const nodes = graph.nodes.filter(({ number, title, body = "" }) =>
    matches(`${labelOf(number)} D${number} ${title} ${body}`),
  );
  const numbers = new Set(nodes.map(({ number }) => number));
  const isKept = ({ from, to }: Edge): boolean => numbers.has(from) && numbers.has(to);
  return {
    ...graph,
    nodes,
    supersession_edges: graph.supersession_edges.filter(isKept),
    citation_edges: graph.citation_edges.filter(isKept),
    open_questions: graph.open_questions.filter(({ body }) => matches(body)),
  };
}

function Links({ graph, selected, onSelect }: ViewProps) {
  const across = (edges: Edge[], here: keyof Edge, there: keyof Edge): GraphNode[] => {
    const numbers = new Set(edges.filter((edge) => edge[here] === selected).map((edge) => edge[there]));
    return graph.nodes.filter(({ number }) => numbers.has(number));
  };
  return Object.entries({
    "Superseded by": across(graph.supersession_edges, "to", "from"),
    Supersedes: across(graph.supersession_edges, "from", "to"),
    Cites: across(graph.citation_edges, "from", "to"),
    "Cited by": across(graph.citation_edges, "to", "from"),
  })
    .filter(([, nodes]) => nodes.length > 0)
    .map(([title, nodes]) => (
      <Section key={title} title={title}>
        <div className="links">
          {nodes.map((node) => (
            <button key={node.number} type="button" onClick={() => onSelect(node.number)}>
              <DecisionName {...node} />
            </button>
          ))}
        </div>
      </Section>
    ));
}

function Questions({ graph, onSelect }: ViewProps) {
  return graph.open_questions.map(({ id, body, references }) => (
    <Row key={id} isTall>
      <CircleHelp data-tone="blue" />
      <span className="id">{id}</span>
      <span className="grow">{body}</span>
      {references.map((number) => (
        <button key={number} type="button" className="link" onClick={() => onSelect(number)}>
          {labelOf(number)}
        </button>
      ))}
    </Row>
  ));
}
