import { createReadStream, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { type HookPayload, type Transcript, textIn } from "./hook-protocol.ts";

/** Transcripts grow to hundreds of megabytes, and only their end matters here. */
const TAIL_BYTES = 8 << 20;

interface Part {
  type?: string;
  role?: string;
  text?: string;
  name?: string;
  input?: { command?: string } | string;
  content?: unknown;
}

/** What the agent said and called in one line of a transcript. */
type PartsReader = (record: object | null) => Part[];

/** Reads a log of JSON lines, by default Claude Code's or Codex's. A missing one is empty, as when a host keeps none. */
export async function readTranscript(path: string, partsOf: PartsReader = messageParts): Promise<Transcript> {
  const transcript: Transcript = { messages: [], calls: [] };
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return transcript;
  const tail = await text(createReadStream(path, { start: Math.max(0, stats.size - TAIL_BYTES) }));
  for (const part of tail.split("\n").map(recordIn).flatMap(partsOf)) {
    if (typeof part?.name === "string")
      transcript.calls.push(
        `${part.name} ${typeof part.input === "string" ? part.input : (part.input?.command ?? "")}`,
      );
    else if (/^(?:output_)?text$/.test(part?.type ?? "") && typeof part.text === "string" && part.text.trim())
      transcript.messages.push(part.text.trim());
  }
  return transcript;
}

function recordIn(line: string): object | null {
  try {
    return JSON.parse(line);
  } catch {
    // The first line of the tail is cut off, and the last may still be being written.
    return null;
  }
}

/** The parts of a turn that a host logs as a text and a list of calls, each with a name and its arguments. */
export function turnParts(text: string | undefined, calls: unknown[], argumentsKey: string): Part[] {
  const callParts = calls.map((call) => ({
    name: textIn(call, "name"),
    input: textIn((call as HookPayload | null)?.[argumentsKey], "command"),
  }));
  return [{ type: "text", text }, ...callParts];
}

function messageParts(record: { message?: Part; payload?: Part } | null): Part[] {
  const item = record?.message ?? record?.payload;
  if (item?.role !== "assistant") return /_call$/.test(item?.type ?? "") ? [item as Part] : [];
  return Array.isArray(item.content) ? item.content : [{ type: "text", text: item.content as string }];
}
