import { once } from "node:events";
import { connect, createServer } from "node:net";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { NO_LIMITS, scratchDatabase, startHub } from "../support/hub.ts";
import { replicaOf } from "../support/replicas.ts";
import { sandbox } from "../support/sandbox.ts";

test("a hub whose connections are cut in the middle of writes goes on, and a retried write happens once", async () => {
  const { admin, team } = await startHub({ dialect: "postgres", env: NO_LIMITS });
  const cutOthers = team.database.sql`select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()`;
  const decide = async (index) => {
    const input = { title: `Choice number ${index}`, rationale: `Decided after weighing up option ${index}.` };
    const send = async () =>
      (await admin.attempt("propose_decision", input, { "idempotency-key": `key-${index}` })).outcome;
    await expect.poll(send, { timeout: 60_000, interval: 200 }).toBe("ok");
  };

  const writes = Array.from({ length: 30 }, (_, index) => decide(index));
  await Promise.race(writes);
  expect((await cutOthers.execute(team.database)).rows.length).toBeGreaterThan(2);
  await Promise.all(writes);

  expect((await admin.call("list_decisions", { limit: 100 })).decisions).toHaveLength(30);
});

test("while its database is down a hub says so, a replica works on, and both recover", async () => {
  const hub = await startHub({ dialect: "postgres", env: NO_LIMITS });
  const database = new URL(hub.databaseUrl);
  const sockets = [];
  let isDown = false;
  const relay = createServer((near) => {
    if (isDown) return near.destroy();
    const far = connect(Number(database.port || 5432), database.hostname);
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const { port } = relay.address();
  const cut = () => {
    isDown = true;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => void relay.close());
  onTestFinished(cut);
  const relayed = Object.assign(new URL(database), { host: `127.0.0.1:${port}` }).href;
  const server = await hub.another({ env: { PRECEDENT_DATABASE_URL: relayed } });
  const replica = await replicaOf(server, hub.admin);

  cut();
  expect(await hub.admin.at(server).attempt("whoami")).toMatchObject({
    status: 503,
    envelope: { error: { code: "database_unreachable" } },
  });
  expect((await replica.decide("Deploy weekly")).warnings.join()).toContain("database does not answer");

  isDown = false;
  await replica.run("sync");
  expect((await hub.admin.call("list_decisions")).decisions).toHaveLength(1);
});

test("a database that cannot hold every language is refused at the start", async () => {
  const env = {
    PRECEDENT_DATABASE_URL: await scratchDatabase("postgres", "template template0 encoding LATIN1 locale 'C'"),
  };
  expect(sandbox().attempt(["hub", "serve", "--port", "0"], { env }).stderr).toContain("is LATIN1, and must be UTF8");
});

test("a database that is not there is named, and its password is not", () => {
  const url = Object.assign(new URL(process.env.PRECEDENT_TEST_DATABASE_URL), { pathname: "/no_such_database" });
  url.password ||= "made-up-password";
  const { status, stderr } = sandbox().attempt(["hub", "serve", "--port", "0"], {
    env: { PRECEDENT_DATABASE_URL: url.href },
  });

  expect([status, stderr]).toEqual([1, expect.stringContaining("no_such_database")]);
  expect(stderr).not.toContain(url.password);
});

test("while its database is read-only a hub is unhealthy, and a write waits in the replica", async () => {
  const hub = await startHub({ dialect: "postgres", env: NO_LIMITS });
  const replica = await replicaOf(hub, hub.admin);
  const client = new pg.Client(hub.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  const setReadOnly = async (value) => {
    await client.query(`alter database ${client.database} set default_transaction_read_only = ${value}`);
    await client.query(`select pg_terminate_backend(pid, 5000) from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()`);
  };
  const health = async () => (await (await fetch(`${hub.url}/healthz`)).json()).status;

  await setReadOnly("on");
  await expect.poll(health, { timeout: 30_000 }).toBe("database_unwritable");
  expect((await replica.decide("Deploy weekly")).warnings.join()).toContain("saved here");

  await setReadOnly("off");
  await expect.poll(health, { timeout: 30_000 }).toBe("ok");
  await replica.run("sync");
  expect((await hub.admin.call("list_decisions")).decisions).toHaveLength(1);
});
