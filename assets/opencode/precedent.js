// Runs Precedent's hooks in OpenCode. `precedent setup opencode` writes this file, and the commands that it runs.
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";

const HOOKS_FILE = new URL("../precedent-hooks.json", import.meta.url);

/** The answer of the hook for an event. One that is missing, broken or slow says nothing, so it never stops an act. */
async function runHook(event, payload) {
  try {
    const { hooks } = JSON.parse(await readFile(HOOKS_FILE, "utf8"));
    const { command, args, timeout = 10, matcher } = hooks[event][0];
    if (matcher && !matcher.split("|").includes(payload.tool)) return {};
    const hook = spawn(command, args ?? [], { shell: !args, stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
    return await new Promise((resolve, reject) => {
      const timer = setTimeout(() => hook.stdout.destroy(new Error("Too slow")), timeout * 1000);
      hook.on("error", reject);
      hook.stdin.on("error", reject).end(JSON.stringify(payload));
      json(hook.stdout)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          hook.kill();
        });
    });
  } catch {
    return {};
  }
}

export const Precedent = async ({ client, directory }) => {
  /** By session: the session that started it, if it is a subagent's, and its opening. */
  const [parents, openings] = [new Map(), new Map()];
  /** By session: what to say beside the next result of a tool. */
  const advice = new Map();

  async function ask(event, session, fields) {
    const parent = parents.get(session);
    const who = parent ? { session_id: parent, agent_id: session } : { session_id: session };
    const answer = (await runHook(event, { host: "opencode", cwd: directory, ...who, ...fields })) ?? {};
    if (answer.userLine)
      client.tui.showToast({ body: { message: answer.userLine, variant: "warning" } }).catch(() => {});
    return answer;
  }

  function open(session, source) {
    openings.set(session, ask(parents.has(session) ? "subagent" : "session", session, { source }));
  }

  function openingOf(session) {
    if (!openings.has(session)) open(session, "startup");
    return openings.get(session);
  }

  return {
    async event({ event: { type, properties } }) {
      const parent = type === "session.created" && properties.info.parentID;
      if (parent) parents.set(properties.info.id, parents.get(parent) ?? parent);
      if (type === "session.compacted") open(properties.sessionID, "compact");
    },

    // The system prompt is built anew for each request. Some providers take only one, so it is extended.
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const text = sessionID && (await openingOf(sessionID)).text;
      if (text) system.push([system.pop(), text].filter(Boolean).join("\n\n"));
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      if (typed.length === 0 || parents.has(sessionID)) return;
      await openingOf(sessionID);
      const { text } = await ask("prompt", sessionID, { prompt: typed.map((part) => part.text).join("\n") });
      // Parts are kept in the order of their ids.
      const id = `${parts.at(-1).id}p`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    async "tool.execute.before"({ tool, sessionID }, { args }) {
      const { kind, text } = await ask("tool", sessionID, { tool, tool_input: args });
      if (kind === "deny") throw new Error(text);
      if (text) advice.set(sessionID, [...(advice.get(sessionID) ?? []), text]);
    },

    // It does not come for a tool that failed, so that one's advice goes with the next result.
    async "tool.execute.after"({ sessionID }, result) {
      if (typeof result?.output !== "string" || !advice.has(sessionID)) return;
      result.output = [result.output, ...advice.get(sessionID)].join("\n\n");
      advice.delete(sessionID);
    },
  };
};
