import { createReadStream, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import type { Transcript } from "./hook-protocol.ts";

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

/** Reads the transcripts of Claude Code and of Codex. A missing one is empty, as when a host keeps none. */
export async function readTranscript(path: string): Promise<Transcript> {
  const transcript: Transcript = { messages: [], calls: [] };
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return transcript;
  const tail = await text(createReadStream(path, { start: Math.max(0, stats.size - TAIL_BYTES) }));
  for (const part of tail.split("\n").flatMap(partsOf)) {
    if (typeof part?.name === "string")
      transcript.calls.push(
        `${part.name} ${typeof part.input === "string" ? part.input : (part.input?.command ?? "")}`,
      );
    else if (/^(?:output_)?text$/.test(part?.type ?? "") && typeof part.text === "string" && part.text.trim())
      transcript.messages.push(part.text.trim());
  }
  return transcript;
}

function partsOf(line: string): Part[] {
  let record: { message?: Part; payload?: Part } | null;
  try {
    record = JSON.parse(line);
  } catch {
    // The first line of the tail is cut off, and the last may still be being written.
    return [];
  }
  const item = record?.message ?? record?.payload;
  if (item?.role !== "assistant") return /_call$/.test(item?.type ?? "") ? [item as Part] : [];
  return Array.isArray(item.content) ? item.content : [{ type: "text", text: item.content as string }];
}
