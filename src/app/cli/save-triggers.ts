import { PrecedentError } from "../../lib/errors.ts";
import annotateDecisions from "../../record/annotations/tools/annotate-decisions.ts";
import { failureAt, parseTriggersFile } from "../../record/annotations/triggers-file.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import { callTool } from "../catalog/call-tool.ts";
import type { CommandResult } from "./command.ts";

/** Saves a file of JSON lines, called `name`. It goes through the tool, so that on a linked project the hub decides. */
export async function saveTriggers(
  session: LocalSession,
  place: Place,
  file: string,
  name: string,
): Promise<CommandResult> {
  const lines = parseTriggersFile(file, name);
  const input = { ...place, annotations: lines.map(({ request }) => request) };
  const { outcome, envelope, text, settle } = await callTool(session, "annotate_decisions", annotateDecisions, input);
  settle?.(true);
  if (outcome === "ok") return { text: text(), json: envelope };
  const { code, reason, guidance } = envelope.error as { code: string; reason: string; guidance?: string };
  const line = lines[envelope.entry as number];
  throw line ? failureAt(name, line.number, reason, guidance) : new PrecedentError(code, reason, { guidance });
}
