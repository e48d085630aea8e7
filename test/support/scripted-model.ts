import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** One thing for the model to do. `tool` and `input` are a call; `script` is JavaScript for Codex's `exec` tool. */
export type Step =
  { say: string } | { hang: true } | { tool: string; input: object; namespace?: string } | { script: string };

const FORMATS = [
  [/^\/v1\/messages\?/, messageFrames],
  [/^\/v1\/responses$/, responseFrames],
  [/^\/v1\/chat\/completions$/, completionFrames],
  [/:streamGenerateContent\?/, candidateFrames],
];

/**
 * A model on loopback that speaks Anthropic's Messages API, OpenAI's Responses and Chat Completions APIs, and Gemini's.
 * It answers each request with the next step, then with "Done.", and keeps every request body.
 */
export async function scriptedModel(steps: Step[] = []) {
  const remaining = [...steps];
  const requests = [];
  const server = createServer(async (request, response) => {
    const [, frames] = FORMATS.find(([path]) => path.test(request.url)) ?? [];
    if (!frames) return response.writeHead(404).end();
    requests.push(await json(request));
    if (remaining[0]?.hang) return;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const frame of frames(remaining.shift() ?? { say: "Done." }, requests.length)) {
      if (frame.type) response.write(`event: ${frame.type}\n`);
      response.write(`data: ${typeof frame === "string" ? frame : JSON.stringify(frame)}\n\n`);
    }
    response.end();
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** Everything that the model was shown in one request, the last by default. */
    shown: (index = -1) => stringsIn(requests.at(index)).join("\n"),
  };
}

function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

function messageFrames(step, turn) {
  const [content_block, delta] = step.tool
    ? [
        {
          type: "tool_use",
          id: `toolu_${turn}`,
          name: [step.namespace, step.tool].filter(Boolean).join("__"),
          input: {},
        },
        { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: step.say },
      ];
  const usage = { input_tokens: 10, output_tokens: 10 };
  const message = {
    id: `msg_${turn}_${Date.now()}`,
    type: "message",
    role: "assistant",
    model: "scripted",
    content: [],
    usage: { ...usage, output_tokens: 1 },
  };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: step.tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function responseFrames(step, turn) {
  const id = `resp_${turn}`;
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: responseItem(step, `call_${turn}`) },
    { type: "response.completed", response: { id, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } } },
  ];
}

function responseItem({ say, script, tool, namespace, input }, call_id) {
  if (script) return { type: "custom_tool_call", call_id, name: "exec", input: script };
  if (tool) return { type: "function_call", call_id, namespace, name: tool, arguments: JSON.stringify(input) };
  return { type: "message", role: "assistant", id: `msg_${call_id}`, content: [{ type: "output_text", text: say }] };
}

function completionFrames({ say, tool, input }, turn) {
  const call = {
    index: 0,
    id: `call_${turn}`,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(input) },
  };
  const chunk = { id: `chat_${turn}`, object: "chat.completion.chunk", created: 1, model: "scripted" };
  const usage = { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 };
  return [
    {
      ...chunk,
      choices: [{ index: 0, delta: { role: "assistant", ...(tool ? { tool_calls: [call] } : { content: say }) } }],
    },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }], usage },
    "[DONE]",
  ];
}

function candidateFrames({ say, tool, input }) {
  const parts = [tool ? { functionCall: { name: tool, args: input } } : { text: say }];
  const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 };
  return [{ candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata }];
}
