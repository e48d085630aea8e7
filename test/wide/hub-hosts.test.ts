import { join } from "node:path";
import { expect, test } from "vitest";
import { KNOWN_HOSTS } from "../../src/agents/hosts/known-hosts.ts";
import { startHub } from "../support/hub.ts";
import { claude, codex, copilot, gemini, opencode } from "../support/real-hosts.ts";
import { sandbox, writeFile } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

const REASON = "Nobody here can run a broker at night.";
const CHECK = { proposed_approach: "Send the order emails through Kafka" };
const PROPOSAL = { title: "Render receipts on the server", rationale: "Mail clients do not run scripts." };

const snippet = (id, url) => KNOWN_HOSTS[id].remote.snippet("precedent", url, true);

/** Each is set up as docs/remote-clients.md or the web app says. */
const HOSTS = {
  "Claude Code": {
    call: (tool, input) => ({ namespace: "mcp__precedent", tool, input }),
    ask(place, model, url) {
      const precedent = { type: "http", url, headers: { Authorization: `Bearer \${PRECEDENT_TOKEN}` } };
      writeFile(join(place.cwd, ".mcp.json"), JSON.stringify({ mcpServers: { precedent } }));
      return claude(place, model, "-p", "Go on", "--allowedTools", "mcp__precedent");
    },
  },
  Codex: {
    call: (tool, input) => ({ script: `text(await tools.mcp__precedent__${tool}(${JSON.stringify(input)}))` }),
    ask(place, model, url) {
      const entry = `url = "${url}"\nbearer_token_env_var = "PRECEDENT_TOKEN"\ndefault_tools_approval_mode = "approve"`;
      writeFile(join(place.home, ".codex/config.toml"), `[mcp_servers.precedent]\n${entry}\nrequired = true\n`);
      return codex(place, model, "exec", "Go on");
    },
  },
  Copilot: {
    call: (tool, input) => ({ tool: `precedent-${tool}`, input }),
    ask(place, model, url) {
      writeFile(join(place.home, ".copilot/mcp-config.json"), snippet("copilot", url));
      return copilot(place, model, "-p", "Go on", "--allow-tool", "precedent");
    },
  },
  "Gemini CLI": {
    call: (tool, input) => ({ tool: `mcp_precedent_${tool}`, input }),
    ask(place, model, url) {
      writeFile(join(place.home, ".gemini/settings.json"), snippet("gemini", url));
      return gemini(place, model, "-p", "Go on", "--yolo");
    },
  },
  OpenCode: {
    call: (tool, input) => ({ tool: `precedent_${tool}`, input }),
    ask(place, model, url) {
      writeFile(join(place.cwd, "opencode.json"), snippet("opencode", url));
      return opencode(place, model, "run", "--title", "Test", "Go on");
    },
  },
};

test.each(Object.entries(HOSTS))("%s reads and writes a hub's record with a token", async (_, { call, ask }) => {
  const [hub, box] = [await startHub(), sandbox()];
  await hub.admin.call("propose_decision", {
    title: "Queue jobs in PostgreSQL",
    rationale: "Background jobs go in a table.",
    rejected: [{ alternative: "Kafka", reason: REASON }],
  });
  const { token } = await hub.member("kim", { scopes: ["record"] });
  const model = await scriptedModel([call("check_decision", CHECK), call("propose_decision", PROPOSAL)]);

  await ask(
    { home: box.userHome, cwd: box.repo, env: { PRECEDENT_TOKEN: token } },
    model,
    `${hub.url}/mcp/record?project=shop`,
  );

  expect(model.shown(1)).toContain(REASON);
  expect(model.shown()).not.toContain(token);
  expect((await hub.admin.attempt("list_decisions")).text).toContain(PROPOSAL.title);
});
