import { ArrowUpRight } from "lucide-react";
import { Link } from "wouter";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { deferred } from "../ui/deferred.tsx";
import { useParameter, useTypedParameter } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { GraphView } from "./graph-view.tsx";

const DecisionText = deferred(async () => (await import("../decisions/decision-text.tsx")).DecisionText);

export default function GraphPage() {
  const query = useTool("get_graph", {}, ON_RECORD);
  const [selected, select] = useParameter("decision");
  const [tab, filter] = [useParameter("view", "Map"), useTypedParameter("q")];
  return (
    <Loaded query={query}>
      {({ graph }) => (
        <GraphView
          title="Graph"
          graph={graph}
          tab={tab}
          filter={filter}
          selected={selected ? Number(selected) : undefined}
          onSelect={(number) => select(String(number ?? ""))}
        >
          {({ number }) => <Text number={number} />}
        </GraphView>
      )}
    </Loaded>
  );
}

function Text({ number }: { number: number }) {
  const query = useTool("show_decision", { decision: number }, ON_RECORD);
  return (
    <>
      <Loaded query={query}>{(shown) => <DecisionText {...shown} />}</Loaded>
      <Link className="button" href={`/decisions/${number}`}>
        Open its page <ArrowUpRight />
      </Link>
    </>
  );
}
