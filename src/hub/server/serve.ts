import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Home } from "../../core/projects/home.ts";
import { hasCode, messageOf, PrecedentError } from "../../lib/errors.ts";
import { hasAdmin } from "../data/members.ts";
import { issueLink } from "../data/sign-in/links.ts";
import { Team } from "../data/team.ts";
import { deliverDue } from "../data/webhook.ts";
import { createApp } from "./app.ts";
import type { HubConfig } from "./config.ts";
import { prune } from "./housekeeping.ts";
import { Hub, type Services } from "./hub.ts";

const PRUNE_INTERVAL_MS = 600_000;
const WEBHOOK_INTERVAL_MS = 1000;
// Within the ten seconds that Docker allows before it kills.
const DRAIN_LIMIT_MS = 8000;
// Longer than a proxy keeps an idle connection, so that it never sends on one that is being closed.
const KEEP_ALIVE_MS = 130_000;

/** Serves until the process is told to end. Requests already received are answered first. */
export async function serveHub(
  home: Home,
  config: HubConfig,
  { tools, routes }: Services,
  print: (line: string) => void,
): Promise<void> {
  const told = new Promise((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
  const team = await Team.open(home, config);
  const hub = new Hub(team, config, tools);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  try {
    const address = await listen(server, config);
    team.url = config.publicUrl ?? address.replace(/\/\/(?:0\.0\.0\.0|\[::\]):/, "//localhost:");
    // The port has to be known before the app is made, and a request may come in between.
    const making = createApp(hub, routes);
    let app: Awaited<typeof making> | undefined;
    server.on(
      "request",
      getRequestListener((request, env) => app?.fetch(request, env) ?? making.then((made) => made.fetch(request, env))),
    );
    app = await making;
    hub.every(PRUNE_INTERVAL_MS, "prune", () => prune(team.database));
    hub.every(WEBHOOK_INTERVAL_MS, "webhook", () => deliverDue(team.database, hub.stopping));
    const firstRun = (await hasAdmin(team.database)) ? undefined : await issueLink(team, "first-run");
    hub.log.info({ address, url: hub.url, database: team.database.dialect }, "listening");
    print(`The hub is listening at ${address}${config.publicUrl ? `, for ${config.publicUrl}` : ""}`);
    if (firstRun) print(`Create the first admin at this link, which works once: ${firstRun.link}`);
    await told;
    hub.log.info("stopping");
  } finally {
    await Promise.all([hub.stop(), drain(server)]);
    await team.close();
  }
}

async function listen(server: Server, { host, port }: HubConfig): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const reason = hasCode(error, "EADDRINUSE") ? "another program is listening there" : messageOf(error);
    throw new PrecedentError("cannot_listen", `The hub cannot listen on ${host}, port ${port}: ${reason}.`, {
      guidance: "Choose another with --port or --host.",
    });
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function drain(server: Server): Promise<void> {
  // `close` ends only the connections that are idle at that moment.
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const limit = setTimeout(() => server.closeAllConnections(), DRAIN_LIMIT_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(limit);
}
