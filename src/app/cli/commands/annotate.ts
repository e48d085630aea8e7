import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import annotateDecisions from "../../../record/annotations/tools/annotate-decisions.ts";
import { failureAt, type Line, parseTriggersFile } from "../../../record/annotations/triggers-file.ts";
import type { LocalSession, Place } from "../../../record/session/local-session.ts";
import { callTool } from "../../catalog/call-tool.ts";
import { type CommandResult, defineCommand } from "../command.ts";
import { readInput } from "../terminal.ts";

export default defineCommand({
  description: "Set the triggers of many decisions and conventions, all or none.",
  input: v.object({ from: described(v.string(), "A file of JSON lines, each with `decision` and its triggers") }),
  streams: ["from"],
  examples: ["--from triggers.jsonl"],
  async run({ from, ...place }, session) {
    const name = from === "-" ? "Standard input" : from;
    return saveTriggers(session, place, parseTriggersFile(readInput(from, "The triggers"), name), name);
  },
});

/** Through the tool, so that on a linked project the hub decides. */
async function saveTriggers(session: LocalSession, place: Place, lines: Line[], name: string): Promise<CommandResult> {
  const input = { ...place, annotations: lines.map(({ request }) => request) };
  const { outcome, envelope, text, settle } = await callTool(session, "annotate_decisions", annotateDecisions, input);
  settle?.(true);
  if (outcome === "ok") return { text: text(), json: envelope };
  const { code, reason, guidance } = envelope.error as { code: string; reason: string; guidance?: string };
  const line = lines[envelope.entry as number];
  throw line ? failureAt(name, line.number, reason, guidance) : new PrecedentError(code, reason, { guidance });
}
