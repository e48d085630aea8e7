// Top to bottom, as in docs/architecture.md, and likewise within each folder. Imports go sideways or down.
const FOLDERS = {
  app: [["cli"], ["mcp", "ui"], ["catalog"]],
  agents: [["annotation"], ["hooks", "supervisor", "harnesses", "hosts"], ["forges"]],
  hub: [["server"], ["sync", "mindmaps"], ["drive"], ["board"], ["data"]],
  record: [
    ["session"],
    ["replicas"],
    ["importers", "history", "approvals", "graph", "review", "in-repo", "code"],
    ["logs"],
    ["merge"],
    ["context"],
    ["discovery"],
    ["dependencies"],
    ["annotations"],
    ["memories", "specs"],
    ["decisions"],
    ["triggers"],
  ],
  core: [["tools"], ["projects"], ["search"], ["store"]],
};
const LAYERS = [
  ...Object.entries(FOLDERS).flatMap(([folder, layers]) =>
    layers.map((layer) => layer.map((one) => `${folder}/${one}`)),
  ),
  ["lib"],
];

const inAny = (folders) => `^src/(${folders.join("|")})/`;

// Like the web app, the supervisor is a client of the hub's tools, and takes only their types from the catalog.
const CLIENT = "^src/agents/supervisor/hub\\.ts$";

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) => ({
      name: `${layer.join(", ")}: imports upwards`,
      severity: "error",
      from: { path: inAny(layer), pathNot: CLIENT },
      to: { path: inAny(LAYERS.slice(0, index + 1).flat()) },
    })),
    {
      name: "client imports more than the catalog",
      severity: "error",
      from: { path: CLIENT },
      to: { path: "^src/app/", pathNot: "^src/app/catalog/catalog\\.ts$" },
    },
    {
      name: "folder without a layer",
      severity: "error",
      from: {},
      to: { path: "^src/[^/]+/", pathNot: inAny(LAYERS.flat()) },
    },
    { name: "import circle", severity: "error", from: {}, to: { circular: true } },
  ],
  options: { parser: "swc", includeOnly: "^src/", exclude: "\\.test\\.ts$" },
};
