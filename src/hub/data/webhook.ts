import { createHmac, randomBytes } from "node:crypto";
import { monotonicFactory } from "ulid";
import { messageOf, Refusal } from "../../lib/errors.ts";
import { send } from "../../lib/http-exchange.ts";
import { isLoopback } from "../../lib/loopback.ts";
import { oneLine, withRest } from "../../lib/text.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import { readSetting, writeSetting } from "./hub-settings.ts";

export interface Webhook {
  url: string;
  secret: string;
}

export interface Waiting {
  /** Absent for what would hold in several projects. */
  projectId?: string;
  /** Who left it waiting. */
  author?: string;
  /** A line for each thing, such as a proposed decision's title. */
  items: string[];
}

const SECRET_PREFIX = "whsec_";
const TIMEOUT_MS = 5000;
/** The pauses double from five seconds, so the last attempt comes after about a day. */
const MAX_ATTEMPTS = 15;
const FIRST_PAUSE_MS = 5000;
const MAX_ITEMS = 10;

const nextId = monotonicFactory();

export function webhookOf(database: TeamDatabase): Promise<Webhook | undefined> {
  return readSetting(database, "webhook");
}

export function lastDelivery(database: TeamDatabase): Promise<{ time: string; outcome: string } | undefined> {
  return readSetting(database, "webhook.last");
}

/** An empty URL stops the calls. Those that wait are dropped either way. */
export async function setWebhook(database: TeamDatabase, url: string): Promise<Webhook | undefined> {
  if (url && !isSafeTarget(url))
    throw new Refusal("invalid_argument", "url must be HTTPS, or HTTP to loopback, with no user name or password.");
  const webhook = url ? { url, secret: SECRET_PREFIX + randomBytes(24).toString("base64") } : undefined;
  await writeSetting(database, "webhook", webhook);
  await writeSetting(database, "webhook.last", undefined);
  await database.deleteFrom("deliveries").execute();
  if (webhook)
    await enqueue(database, { type: "test", text: "Precedent will say here when something waits for a person." });
  return webhook;
}

/** Inside a transaction, the call is made only if that commits. */
export async function announceWaiting(database: TeamDatabase, { projectId, author, items }: Waiting): Promise<void> {
  if (items.length === 0 || !(await webhookOf(database))) return;
  const projects = database.selectFrom("projects").select(["id", "name"]);
  const project = projectId ? await projects.where("id", "=", projectId).executeTakeFirst() : undefined;
  const shown = items.slice(0, MAX_ITEMS).map((item) => oneLine(item, 200));
  const heading = `Waiting for a person${project ? ` in ${project.name}` : ""}${author ? `, from ${author}` : ""}:`;
  const text = asSlackText(
    [
      heading,
      ...withRest(
        shown.map((item) => `• ${item}`),
        items.length,
      ),
    ].join("\n"),
  );
  await enqueue(database, { type: "waiting", text, project, author, items: shown, count: items.length });
}

/** Makes the calls that are due, oldest first. A call can arrive twice, and then has the same `webhook-id`. */
export async function deliverDue(database: TeamDatabase, stopping: AbortSignal): Promise<void> {
  const due = database.selectFrom("deliveries").selectAll().where("due_at", "<=", new Date().toISOString());
  for (const { id, body, attempts } of await due.orderBy("id").limit(20).execute()) {
    if (stopping.aborted) return;
    // Putting the next attempt in place first claims this one, and covers a process that dies while it calls.
    const { numUpdatedRows } = await database
      .updateTable("deliveries")
      .set({ attempts: attempts + 1, due_at: new Date(Date.now() + FIRST_PAUSE_MS * 2 ** attempts).toISOString() })
      .where("id", "=", id)
      .where("attempts", "=", attempts)
      .executeTakeFirstOrThrow();
    const webhook = numUpdatedRows > 0 && (await webhookOf(database));
    if (!webhook) continue;
    const outcome = await call(webhook, id, body);
    if (outcome === "delivered" || attempts + 1 >= MAX_ATTEMPTS)
      await database.deleteFrom("deliveries").where("id", "=", id).execute();
    await writeSetting(database, "webhook.last", { time: new Date().toISOString(), outcome });
  }
}

/** Signed as the Standard Webhooks specification says. */
async function call({ url, secret }: Webhook, id: string, body: string): Promise<string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const { statusCode = 0 } = (await send(new URL(url), { method: "POST", headers, body, signal })).destroy();
    return statusCode >= 200 && statusCode < 300 ? "delivered" : `status ${statusCode}`;
  } catch (error) {
    return messageOf((error as Error).cause ?? error);
  }
}

async function enqueue(database: TeamDatabase, message: object): Promise<void> {
  const delivery = { id: nextId(), body: JSON.stringify(message), attempts: 0, due_at: new Date().toISOString() };
  await database.insertInto("deliveries").values(delivery).execute();
}

function isSafeTarget(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname, username, password } = new URL(text);
  return !username && !password && (protocol === "https:" || (protocol === "http:" && isLoopback(hostname)));
}

/** A title can then neither link nor notify anyone. */
function asSlackText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("@", "@\u200b");
}
