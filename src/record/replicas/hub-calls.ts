import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import { Credentials, hubOrigin } from "../../core/projects/credentials.ts";
import type { Home } from "../../core/projects/home.ts";
import { explanationOf, type HubClient, HubOffline, type HubRequest } from "../../core/projects/hub-client.ts";
import type { Reply } from "../../core/tools/reply.ts";
import { hasCode, PrecedentError } from "../../lib/errors.ts";
import type { HubResponse } from "../../lib/http-exchange.ts";
import { withoutInvisibles } from "../../lib/text.ts";

const RETRY_PAUSES_MS = [50, 300];
/** A request that fails more slowly than this met a hub that hangs, and trying again would only add to the wait. */
export const QUICK_FAILURE_MS = 2000;

export const SENT_REPLY = v.object({
  outcome: v.picklist(["ok", "failed", "invalid", "crashed"]),
  envelope: v.record(v.string(), v.unknown()),
  text: v.string(),
  repeated: v.optional(v.boolean()),
});

/** The hub that was named, or else the only one that this machine is signed in to. */
export function chooseHub(home: Home, named: string | undefined): string {
  const server = named || process.env.PRECEDENT_SERVER;
  if (server) return hubOrigin(server);
  const [only, ...others] = new Credentials(home).origins();
  if (only && others.length === 0) return only;
  throw only
    ? new PrecedentError("several_hubs", `This machine is signed in to ${[only, ...others].join(" and ")}.`, {
        guidance: "Name one in PRECEDENT_SERVER, or run this in a linked project.",
      })
    : new PrecedentError("no_hub", "This needs a hub, and this machine is not signed in to one.", {
        guidance: "Run `precedent auth login --server <URL>`. docs/hub.md shows how to start a hub.",
      });
}

/** Teammates may reach one hub at different addresses, so a login elsewhere beats a pointer's address without one. */
export function hubOfPointer(home: Home, named: string | undefined, hinted: string | undefined): string {
  return chooseHub(home, named ?? (new Credentials(home).origins().length === 1 ? undefined : hinted));
}

/** Posts a request that is safe to repeat, and repeats it while it fails quickly. */
export async function post(
  client: HubClient,
  path: string,
  body: object,
  request: HubRequest = {},
): Promise<HubResponse> {
  const headers = { "content-type": "application/json", ...request.headers };
  const whole = { ...request, method: "POST", headers, body: JSON.stringify(body) };
  for (let failures = 0; ; failures++) {
    const start = Date.now();
    try {
      return await client.fetch(path, whole);
    } catch (error) {
      const pause = RETRY_PAUSES_MS[failures];
      if (!(error instanceof HubOffline) || pause === undefined || error.fields.retry_after) throw error;
      if (Date.now() - start > QUICK_FAILURE_MS || (failures === 0 && hasCode(error.cause, "ECONNREFUSED")))
        throw error;
      await sleep(pause);
    }
  }
}

/** A response's body, which is trusted no further than `schema` goes. */
export async function bodyOf<Schema extends v.GenericSchema>(
  client: HubClient,
  response: HubResponse,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const { success, output } = v.safeParse(schema, await response.json().catch(() => undefined));
  if (success) return output;
  if (response.status === 413) throw await refusalOf(client, response);
  throw new HubOffline("hub_offline", `${client.origin} answered ${response.status}, but not as a hub does.`);
}

export function replyOf({ outcome, envelope, text, repeated }: v.InferOutput<typeof SENT_REPLY>): Reply {
  return { outcome, envelope, isRepeat: repeated, text: () => withoutInvisibles(text) };
}

export async function refusalOf({ origin }: HubClient, response: HubResponse): Promise<PrecedentError> {
  if (response.status === 413 && !response.headers["content-type"]?.includes("json")) {
    return new PrecedentError("too_large", `A proxy before ${origin} finds this request too large.`, {
      guidance: "Whoever runs it has to raise its limit on request bodies, such as nginx's client_max_body_size.",
    });
  }
  const { reason, guidance } = await explanationOf(response);
  const code = { 403: "forbidden", 404: "not_found", 413: "too_large" }[response.status] ?? "hub_refused";
  return new PrecedentError(code, `${origin} says: ${reason}`, {
    guidance: response.status === 404 ? "`precedent list-projects` shows those that you are a member of." : guidance,
  });
}
