// Stands in for `claude`: takes its arguments and prints its events. What the "model" does is the function that the
// test wrote to $STAND_IN/model.cjs. It uses node:http, since `fetch` would double its start-up.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { request } = require("node:http");
const { join } = require("node:path");
const { json } = require("node:stream/consumers");

const args = process.argv.slice(2);
if (args[0] === "--version") {
  fs.writeSync(1, "2.1.358 (Claude Code)\n");
  process.exit();
}
const argument = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const { mcpServers } = JSON.parse(fs.readFileSync(argument("--mcp-config"), "utf8"));
const emit = (event) => fs.writeSync(1, `${JSON.stringify(event)}\n`);
const key = process.env.PRECEDENT_TASK;
const note = (fields) =>
  fs.appendFileSync(join(process.env.STAND_IN, "notes.jsonl"), `${JSON.stringify({ key, ...fields })}\n`);

const STUBBORN = 'trap "" TERM INT; echo; exec sleep 100';
let messages = 0;

const tools = {
  args,
  key,
  fs,
  note,
  emit,
  prompt: fs.readFileSync(0, "utf8"),
  isResumed: args.includes("--resume"),
  token: mcpServers.board.headers.Authorization.replace("Bearer ", ""),
  call: (name, input) =>
    new Promise((resolve, reject) => {
      const { url, headers } = mcpServers.board;
      request(new URL(`/api/tools/${name}`, url), { method: "POST", headers }, (reply) => resolve(json(reply)))
        .on("error", reject)
        .end(JSON.stringify({ task_id: key, ...input }));
    }),
  say(text, input_tokens = 100) {
    const message = { id: `m${++messages}`, content: [{ text }], usage: { input_tokens, output_tokens: 10 } };
    emit({ type: "assistant", message });
  },
  /** Starts a process in a session of its own that ignores SIGTERM, and gives its id. */
  stubborn: () =>
    new Promise((resolve) => {
      const child = spawn("/bin/sh", ["-c", STUBBORN], { detached: true });
      child.stdout.once("data", () => resolve(child.pid));
    }),
  hang: () => new Promise((resolve) => setTimeout(resolve, 100_000)),
};

// Claude Code shows a server as pending when it has its tools from a cache.
const mcp_servers = Object.keys(mcpServers).map((name, place) => ({
  name,
  status: place === 0 ? "connected" : "pending",
}));
emit({ type: "system", subtype: "init", session_id: "session", mcp_servers });
Promise.resolve(require(join(process.env.STAND_IN, "model.cjs"))(tools)).then((result) => {
  emit({ type: "result", subtype: "success", is_error: false, total_cost_usd: 0.25, ...result });
  process.exit();
});
