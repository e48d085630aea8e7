import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { EventSourceParserStream } from "eventsource-parser/stream";
import pg from "pg";
import { inject, onTestFinished } from "vitest";
import { Home } from "../../src/core/projects/home.ts";
import { SCOPES } from "../../src/hub/data/access.ts";
import { encodeValue } from "../../src/hub/data/backup/format.ts";
import { columnsByTable } from "../../src/hub/data/backup/tables.ts";
import { enrol } from "../../src/hub/data/enrol.ts";
import { Team } from "../../src/hub/data/team.ts";
import { issueToken } from "../../src/hub/data/tokens.ts";
import { EXECUTABLE, sandbox } from "./sandbox.ts";
import { scratchFolder } from "./scratch.ts";

/** `sqlite` in `npm test`. The `postgres` project runs every `*.hub.test.ts` again. */
export const DIALECT = inject("dialect") ?? "sqlite";

export const NO_LIMITS = {
  PRECEDENT_HUB_TOKEN_LIMIT: "0",
  PRECEDENT_HUB_ADDRESS_LIMIT: "0",
  PRECEDENT_HUB_GUESS_LIMIT: "0",
};

/** The rows of every table but these, as sorted JSON that is the same on either database. */
export async function contentsOf(database, except = []) {
  const contents = {};
  for (const [table, columns] of Object.entries(await columnsByTable(database))) {
    if (except.includes(table)) continue;
    const rows = await database.selectFrom(table).selectAll().execute();
    contents[table] = rows.map((row) => JSON.stringify(columns.map((column) => encodeValue(row[column])))).sort();
  }
  return contents;
}

/** The URL of an empty database that is dropped when the test ends. Nothing for SQLite. */
export async function scratchDatabase(dialect = DIALECT, options = "") {
  if (dialect === "sqlite") return undefined;
  const server = process.env.PRECEDENT_TEST_DATABASE_URL;
  if (!server) throw new Error("Set PRECEDENT_TEST_DATABASE_URL to a PostgreSQL user who may create databases.");
  const administer = async (sql) => {
    const client = new pg.Client(server);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  };
  const name = `precedent_test_${randomUUID().replaceAll("-", "")}`;
  await administer(`create database ${name} ${options}`);
  onTestFinished(() => administer(`drop database ${name} with (force)`));
  return Object.assign(new URL(server), { pathname: `/${name}` }).href;
}

/** A hub's data, opened in the test's own process. */
export async function openTeam({ home = scratchFolder(), databaseUrl } = {}) {
  const team = await Team.open(new Home(home), { databaseUrl: databaseUrl ?? (await scratchDatabase()) });
  onTestFinished(() => team.close());
  return team;
}

/** Starts the built `hub serve` on a free port, in a sandbox. It is killed when the test ends. */
export async function serve(box, { args = [], env = {}, command = [process.execPath, EXECUTABLE] } = {}) {
  const child = spawn(command[0], [...command.slice(1), "hub", "serve", "--port", "0", ...args], {
    env: { ...box.env, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (output[stream] += chunk));
  const closed = once(child, "close").then(([code]) => code);
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return closed;
  };
  onTestFinished(() => stop("SIGKILL"));
  const url = await new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const found = /listening at (http:[^\s,]+)/.exec(output.stdout);
      if (found) resolve(found[1]);
    });
    closed.then((code) => reject(new Error(`hub serve exited ${code}: ${output.stderr}`)));
  });
  return { url, pid: child.pid, output, stop };
}

/** What the holder of a token can do at a hub. */
export function callerAt(url, token) {
  const headers = { authorization: `Bearer ${token}` };
  /** Gives `{status, headers, outcome, envelope, text}`, whatever the outcome. */
  const attempt = async (name, input = {}, more = {}) => {
    const request = { method: "POST", headers: { ...headers, ...more }, body: JSON.stringify(input) };
    const response = await fetch(`${url}/api/tools/${name}`, request);
    return { status: response.status, headers: response.headers, ...(await response.json()) };
  };
  return {
    token,
    headers,
    attempt,
    /** The envelope of a call that must succeed. */
    async call(name, input, more) {
      const { outcome, envelope, text, status } = await attempt(name, input, more);
      if (outcome !== "ok") throw new Error(`${name} answered ${status}: ${text}`);
      return envelope;
    },
    /** The official MCP client. `call` gives a reply's text. */
    async connect(path = "/mcp/record", clientOptions = {}) {
      const client = new Client({ name: "test-agent", version: "1.0" }, clientOptions);
      await client.connect(new StreamableHTTPClientTransport(new URL(url + path), { requestInit: { headers } }));
      onTestFinished(() => client.close());
      const call = async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text;
      return { client, call };
    },
    /** Follows the change feed. `next` gives each event in turn, starting with `ready`, then nothing at the end. */
    async listen({ query = "", lastId } = {}) {
      const more = lastId === undefined ? {} : { "last-event-id": String(lastId) };
      const response = await fetch(`${url}/api/events${query}`, { headers: { ...headers, ...more } });
      const reader = response.body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .getReader();
      const close = () => reader.cancel().catch(() => {});
      onTestFinished(close);
      const next = async () => {
        const { value } = await reader.read();
        return value && { id: Number(value.id), ...JSON.parse(value.data) };
      };
      return { next, close };
    },
    /** The same token at another hub process. */
    at: (other) => callerAt(other.url, token),
  };
}

/**
 * A running hub with an admin and the project `shop`; with `bare`, with neither. `box` runs commands on its machine,
 * `team` reaches its database, and `another` starts a further process on the same data.
 */
export async function startHub({ args = [], env = {}, bare = false, dialect = DIALECT } = {}) {
  const databaseUrl = await scratchDatabase(dialect);
  const box = sandbox({ env: { ...(databaseUrl && { PRECEDENT_DATABASE_URL: databaseUrl }), ...env } });
  const server = await serve(box, { args });
  const team = await openTeam({ home: box.home, databaseUrl: databaseUrl ?? "" });

  /** A further token for a member. It opens all that they may use, unless `options` narrows it. */
  const token = async (member, options = {}) => {
    const scopes = SCOPES.filter((scope) => scope !== "manage" || member.kind === "person");
    const issued = await issueToken(team.database, member, { name: "test", scopes, ...options });
    return { ...member, tokenId: issued.id, ...callerAt(server.url, issued.token) };
  };
  /** Adds `<name>@example.com`, by default to `shop`. `agent` is an agent's function. */
  const member = async (name, { role, agent, description, projects = bare ? [] : ["shop"], ...options } = {}) =>
    token(
      await enrol(team, undefined, { email: `${name}@example.com`, name, role, agent, description }, projects),
      options,
    );

  const hub = {
    ...server,
    box,
    team,
    databaseUrl,
    member,
    token,
    another: (options) => serve(box, { args, ...options }),
  };
  if (bare) return hub;
  const admin = await member("admin", { role: "admin", projects: [] });
  const { project } = await admin.call("create_project", { name: "shop" });
  return { ...hub, admin, project };
}
