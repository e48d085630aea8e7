import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { webPath } from "../../core/projects/installation.ts";
import type { Graph } from "./graph.ts";

/** One page that holds its script, style and data. Its policy lets nothing else run, and nothing be fetched. */
export function graphFile(graph: Graph): string {
  // Inside a script element, these would change where the browser takes it to end.
  const script = readFileSync(webPath("graph", "graph.js"), "utf8").replace(/<(?=\/script|!--)/gi, "\\x3C");
  const style = readFileSync(webPath("graph", "graph.css"), "utf8");
  const policy = `default-src 'none'; script-src ${sourceOf(script)}; style-src ${sourceOf(style)}; font-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>${style}</style>
</head>
<body>
<div id="app"></div>
<noscript>The decision graph needs JavaScript.</noscript>
<script id="graph" type="application/json">${JSON.stringify(graph).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}

function sourceOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
