// The script inside the file that `precedent graph` writes.
import "../styles/index.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import type { Graph } from "../../src/record/graph/graph.ts";
import { listenForKeys } from "../ui/keys.ts";
import { Markdown } from "../ui/markdown.tsx";
import { GraphView } from "./graph-view.tsx";

const graph: Graph = JSON.parse(document.getElementById("graph")?.textContent ?? "");

function GraphFile() {
  const [selected, select] = useState<number>();
  const [tab, filter] = [useState("Map"), useState("")];
  return (
    <main className="graph-file">
      <GraphView title={graph.project} graph={graph} tab={tab} filter={filter} selected={selected} onSelect={select}>
        {({ title, body }) =>
          body === undefined ? (
            <p className="muted">This file was made without the decisions' text.</p>
          ) : (
            <Markdown title={title}>{body.trimStart().replace(/^# .*\n+(?:## Decision\n)?/, "")}</Markdown>
          )
        }
      </GraphView>
    </main>
  );
}

listenForKeys();
createRoot(document.getElementById("app") as HTMLElement).render(<GraphFile />);
