import { createHash } from "node:crypto";
import * as v from "valibot";
import type { HubClient } from "../../core/projects/hub-client.ts";
import { PrecedentError } from "../../lib/errors.ts";
import type { HubResponse } from "../../lib/http-exchange.ts";
import { withoutInvisibles } from "../../lib/text.ts";
import { bodyOf, post, SENT_REPLY } from "../../record/replicas/hub-calls.ts";
import type { LocalSession } from "../../record/session/local-session.ts";
import { hubFor } from "../catalog/forward.ts";

/** A download is fetched in ranges of this size, so a file of any size takes little memory. */
const RANGE_BYTES = 8 * 2 ** 20;
/** As long as the hub waits for one request. */
const TIMEOUT_MS = 300_000;
const FILE = v.object({ id: v.string(), kind: v.string(), path: v.string(), version: v.number() });

type Sent = v.InferOutput<typeof SENT_REPLY>;

/** A project's drive, from a member's machine. */
export class RemoteDrive {
  readonly #client: HubClient;
  readonly #project: string;

  static async of(session: LocalSession, place: Record<string, unknown>): Promise<RemoteDrive> {
    const { client, body } = await hubFor(session, place);
    return new RemoteDrive(client, String(body.project ?? body.project_id ?? ""));
  }

  constructor(client: HubClient, project: string) {
    this.#client = client;
    this.#project = project;
  }

  async describe(file: string): Promise<{ file: v.InferOutput<typeof FILE> }> {
    return v.parse(v.object({ file: FILE }), await this.#call("get_file", { file }));
  }

  async filesBelow(folder: string): Promise<v.InferOutput<typeof FILE>[]> {
    const found: v.InferOutput<typeof FILE>[] = [];
    for (;;) {
      const listed = await this.#call("list_files", { folder, recursive: true, limit: 5000, offset: found.length });
      const { files } = v.parse(v.object({ files: v.array(FILE) }), listed);
      if (files.length === 0) return found.filter(({ kind }) => kind === "file");
      found.push(...files);
    }
  }

  async upload(path: string, body: Blob, base: number | undefined): Promise<Sent> {
    const address = this.#address({ path, base_version: String(base ?? "") });
    return this.#read(await this.#client.fetch(address, { method: "PUT", body, timeoutMs: TIMEOUT_MS }));
  }

  /** If the whole file is asked for, it fails at its end unless the bytes have the hash that the hub keeps. */
  async *download(
    file: string,
    version: number,
    offset = 0,
    length = Number.POSITIVE_INFINITY,
  ): AsyncIterable<Uint8Array> {
    const address = this.#address({ file, version: String(version) });
    const hash = createHash("sha256");
    let [at, size, tag] = [offset, Number.POSITIVE_INFINITY, ""];
    while (at < Math.min(size, offset + length)) {
      const range = `bytes=${at}-${Math.min(at + RANGE_BYTES, offset + length) - 1}`;
      const response = await this.#client.fetch(address, { headers: { range }, timeoutMs: TIMEOUT_MS });
      const total = response.headers["content-range"]?.split("/")[1];
      if (total === "0") return;
      if (!response.ok) throw failureIn(await this.#read(response));
      // A proxy may drop the range, and send the whole file.
      const bytes = response.status === 206 ? response.bytes : response.bytes.subarray(at, offset + length);
      [at, size, tag] = [at + bytes.length, Number(total ?? response.bytes.length), response.headers.etag ?? ""];
      hash.update(bytes);
      yield bytes;
    }
    if (offset === 0 && at === size && !tag.includes(hash.digest("hex")))
      throw new PrecedentError("damaged", "The bytes that arrived do not have the file's hash.");
  }

  #address(parameters: Record<string, string>): string {
    return `/api/drive?${new URLSearchParams({ project: this.#project, ...parameters })}`;
  }

  async #call(tool: string, input: object): Promise<unknown> {
    const sent = await this.#read(await post(this.#client, `/api/tools/${tool}`, { project: this.#project, ...input }));
    if (sent.outcome !== "ok") throw failureIn(sent);
    return sent.envelope;
  }

  async #read(response: HubResponse): Promise<Sent> {
    const sent = await bodyOf(this.#client, response, SENT_REPLY);
    return { ...sent, text: withoutInvisibles(sent.text) };
  }
}

function failureIn({ envelope, text }: Sent): PrecedentError {
  return new PrecedentError(String(Object(envelope.error).code), text.replace(/^Error: /, ""));
}
