import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf, PrecedentError } from "../../../lib/errors.ts";
import { send } from "../../../lib/http-exchange.ts";
import type { Progress } from "../collection.ts";
import { MODEL_PATH, type ModelFile } from "./model.ts";

const MAX_REDIRECTS = 10;
const TIMEOUT_MS = 30 * 60_000;

const megabytes = (bytes: number): number => Math.ceil(bytes / 1_000_000);

/** Fetches one of the model's files. Nothing reaches the disk until it is whole and its checksum is right. */
export async function download(file: ModelFile, folder: string, progress?: Progress): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const url = `${hub}/${MODEL_PATH}/${file.name}`;
  const content = await fetchVerified(url, file, progress).catch((cause: Error) => {
    throw new PrecedentError("download_failed", `${url} could not be fetched: ${messageOf(cause)}.`, {
      guidance: `Try again, or save it into ${folder} yourself.`,
      cause,
    });
  });
  mkdirSync(folder, { recursive: true });
  await writeFileAtomic(join(folder, file.name), content);
}

async function fetchVerified(url: string, file: ModelFile, progress: Progress | undefined): Promise<Buffer> {
  const response = await open(new URL(url));
  const content = Buffer.alloc(file.bytes);
  let length = 0;
  for await (const chunk of response) {
    if (length + chunk.length > file.bytes) throw new Error("it is larger than it should be");
    content.set(chunk, length);
    length += chunk.length;
    progress?.(`Downloading ${file.name}, MB`, megabytes(length), megabytes(file.bytes));
  }
  if (createHash("sha256").update(content).digest("hex") !== file.sha256) throw new Error("its checksum is wrong");
  return content;
}

/** Model hubs redirect to where the file is kept. */
async function open(url: URL, redirects = 0): Promise<IncomingMessage> {
  const response = await send(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const { statusCode, headers } = response;
  if (statusCode === 200) return response;
  response.destroy();
  if (!headers.location || redirects === MAX_REDIRECTS) throw new Error(`the server answered ${statusCode}`);
  return open(new URL(headers.location, url), redirects + 1);
}
