import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { create as attachmentNamed } from "content-disposition";
import parseRange from "range-parser";
import * as v from "valibot";
import { parseInput } from "../../../core/tools/arguments.ts";
import { screenInput } from "../../../core/tools/screen.ts";
import { hasCode, Refusal } from "../../../lib/errors.ts";
import { TASK } from "../../board/arguments.ts";
import { authorize, type Requirement } from "../../data/access.ts";
import { audit } from "../../data/audit.ts";
import { HubContext } from "../../data/hub-context.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { BASE_VERSION, FILE, PATH, READS_DRIVE, VERSION, WRITES_DRIVE } from "../../drive/arguments.ts";
import { saveAttachment } from "../../drive/attachments.ts";
import { type Content, dropAbandoned, dropUnused, readBlob, writeBlob } from "../../drive/blobs.ts";
import { Drive, mediaTypeOf } from "../../drive/drive.ts";
import { freeBuffer } from "../../drive/free-buffer.ts";
import { cleanPath, nameOf } from "../../drive/paths.ts";
import { savedText, saveFile } from "../../drive/save.ts";
import { screened } from "../../drive/screening.ts";
import { authenticate } from "../authenticate.ts";
import { callTool } from "../call-tool.ts";
import { HttpError } from "../http-error.ts";
import type { Hub, HubRequest, Routes } from "../hub.ts";
import { failureOf, send } from "../replies.ts";
import { piecesOf, retryKeyOf } from "../requests.ts";

const SWEEP_INTERVAL_MS = 3_600_000;
const UPLOAD_FILE = "upload_file";
const UPLOAD = v.object({ path: PATH, base_version: BASE_VERSION, task: v.optional(TASK) });
const DOWNLOAD = v.object({ file: FILE, version: VERSION });
/** Pictures that hold no script. Everything else is sent as plain bytes, which no browser runs or renders. */
const PICTURES = /^image\/(?:png|jpeg|gif|webp|avif)$/;

/** A file's bytes, up and down, as streams. */
export const driveRoutes: Routes = (app, hub) => {
  hub.every(SWEEP_INTERVAL_MS, "abandoned uploads", () => dropAbandoned(hub.team.database));

  app.put("/api/drive", async (request) => {
    const drive = await driveOf(request, hub, WRITES_DRIVE);
    const given = {
      path: request.req.query("path"),
      base_version: numberIn(request, "base_version"),
      task: request.req.query("task") || undefined,
    };
    const path = cleanPath(parseInput(UPLOAD, given).path);
    const retryKey = retryKeyOf(request);
    const content = await receive(request, hub, drive, path);
    const caller = {
      // An upload takes a while, in which its token may be revoked.
      actor: await authenticate(request, hub, "drive"),
      transport: "hub-api" as const,
      address: request.get("address"),
      project: drive.projectId,
      retryKey,
    };
    const reply = await callTool(hub, caller, UPLOAD_FILE, finishing(content), { ...given, hash: content.hash });
    if (reply.outcome !== "ok" || reply.isRepeat) await dropUnused(drive.database, [content.blob_id]);
    return send(request, reply);
  });

  app.get("/api/drive", async (request) => {
    const drive = await driveOf(request, hub, READS_DRIVE);
    const wanted = parseInput(DOWNLOAD, { file: request.req.query("file"), version: numberIn(request, "version") });
    const file = await drive.fileAt(wanted.file, wanted.version);
    const tag = `"${file.hash}"`;
    if (!matches(request.req.header("if-match") ?? "*", [tag]))
      throw new HttpError(412, "stale", `The file has changed, and is at version ${file.version}.`);
    if (matches(request.req.header("if-none-match") ?? "", [tag, `W/${tag}`]))
      return request.body(null, 304, { ETag: tag });
    const range = rangeOf(request, file.size, tag);
    const { start, end } = range ?? { start: 0, end: file.size - 1 };
    const type = mediaTypeOf(file);
    const status = range ? 206 : 200;
    const headers = {
      "Content-Type": PICTURES.test(type) ? type : "application/octet-stream",
      "Content-Disposition": attachmentNamed(nameOf(file.path)),
      "Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
      "Cross-Origin-Resource-Policy": "same-origin",
      "Content-Length": String(end + 1 - start),
      "Accept-Ranges": "bytes",
      ETag: tag,
      ...(range && { "Content-Range": `bytes ${start}-${end}/${file.size}` }),
    };
    if (request.req.method === "HEAD") return request.body(null, status, headers);
    const outgoing = request.env.outgoing.writeHead(status, headers);
    const pieces = readBlob(drive.database, file.blob_id, start, end + 1);
    await pipeline(freedOnceSent(pieces, outgoing), outgoing).catch((error: unknown) => {
      if (!hasCode(error, "ERR_STREAM_PREMATURE_CLOSE")) failureOf(error, hub);
    });
    return RESPONSE_ALREADY_SENT;
  });
};

async function driveOf(request: HubRequest, hub: Hub, needed: Requirement): Promise<Drive> {
  const actor = await authenticate(request, hub, "drive");
  authorize(actor, needed);
  const project = request.req.query("project") || undefined;
  return Drive.of(new HubContext(hub.team, { actor, transport: "hub-api", operation: "transfer", project }));
}

async function receive(request: HubRequest, hub: Hub, drive: Drive, path: string): Promise<Content> {
  const { database, projectId, context } = drive;
  try {
    screenInput({ path });
    return await writeBlob(database, projectId, screened(path, bodyOf(request, hub)));
  } catch (error) {
    const deed = { actor: context.actor, address: request.get("address"), action: UPLOAD_FILE, projectId };
    if (error instanceof Refusal) await audit(database, { ...deed, refused: error.code });
    throw error;
  }
}

/** The end of an upload is run as a tool is, which gives it the same transaction, checks and audit entry. */
function finishing(content: Content) {
  return defineHubTool({
    ...WRITES_DRIVE,
    description: "Make uploaded bytes a file's newest version.",
    // With the hash among the arguments, a key that comes again with other bytes is refused.
    input: v.object({ ...UPLOAD.entries, hash: v.string() }),
    examples: [],
    run: async ({ path, base_version: base, task }, context) => {
      if (task) return saveAttachment(context, task, cleanPath(path), content);
      const saved = await saveFile(await Drive.locked(context), cleanPath(path), content, base);
      context.isRepeat = saved.status === "unchanged";
      return saved;
    },
    text: savedText,
  });
}

async function* freedOnceSent(pieces: AsyncIterable<Uint8Array>, outgoing: ServerResponse): AsyncIterable<Uint8Array> {
  for await (const piece of pieces) {
    yield piece;
    if (outgoing.writableLength === 0 && !outgoing.destroyed) freeBuffer(piece);
  }
}

/** A piece is good only until the next one is asked for. */
async function* bodyOf(request: HubRequest, { config }: Hub): AsyncIterable<Uint8Array> {
  const check = (size: number): void => {
    if (size <= config.uploadMegabytes * 2 ** 20) return;
    throw new HttpError(413, "too_large", `A file may have at most ${config.uploadMegabytes} MB.`, {
      guidance: "The hub's operator sets this limit in PRECEDENT_HUB_UPLOAD_MB.",
    });
  };
  check(Number(request.req.header("content-length") ?? 0));
  let size = 0;
  for await (const piece of piecesOf(request)) {
    size += piece.length;
    check(size);
    yield piece;
    freeBuffer(piece);
  }
}

function matches(condition: string, tags: string[]): boolean {
  return condition.split(",").some((listed) => ["*", ...tags].includes(listed.trim()));
}

/** The one range that is asked for. A request for several, or for a range of other bytes, gets the whole file. */
function rangeOf(request: HubRequest, size: number, tag: string): parseRange.Range | undefined {
  const header = request.req.method === "GET" ? request.req.header("range")?.toLowerCase() : undefined;
  if (!header?.startsWith("bytes=") || (request.req.header("if-range") ?? tag) !== tag) return undefined;
  // Asking for more last bytes than there are means all of them, which the parser takes for none.
  const asked = Number(/^bytes=-(\d+)$/.exec(header)?.[1]) > size ? "bytes=0-" : header;
  const ranges = parseRange(size, asked, { combine: true });
  if (ranges === -1) {
    throw new HttpError(416, "invalid_range", `The file has ${size} bytes.`, {
      headers: { "Content-Range": `bytes */${size}` },
    });
  }
  return ranges !== -2 && ranges.length === 1 ? ranges[0] : undefined;
}

function numberIn(request: HubRequest, name: string): number | undefined {
  const text = request.req.query(name);
  return text ? Number(text) : undefined;
}
