import { randomBytes } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf, DIALECT, openTeam, scratchDatabase, serve, startHub } from "./support/hub.ts";
import { sandbox } from "./support/sandbox.ts";

// A restore changes these on purpose.
const RENEWED = ["records", "audit"];

async function filledHub(dialect) {
  const hub = await startHub({ dialect });
  const rationale = "Größe 消息 🙂, a line\u2028separator, and 'quotes'.";
  await hub.admin.call("propose_decision", { title: "Queue jobs in PostgreSQL", rationale });
  return { ...hub, file: join(hub.box.root, "backup.gz") };
}

/** Tables that the backup knows nothing of: large binary rows, references in no order, and a trigger against changes. */
async function addLaterFeature(database) {
  await database.schema
    .createTable("later_parts")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("parent", "integer", (column) => column.references("later_parts.id"))
    .addColumn("member_id", "text", (column) => column.references("members.id"))
    .addColumn("bytes", "bytea")
    .execute();
}

async function forbidInserts(database) {
  const statements = {
    sqlite: "create trigger later_guard before insert on later_parts begin select raise(abort, 'guarded'); end",
    postgres: `create function later_guard() returns trigger language plpgsql as $$ begin raise 'guarded'; end $$;
      create trigger later_guard before insert on later_parts for each row execute function later_guard()`,
  };
  await database.sql.raw(statements[database.dialect]).execute(database);
}

const MOVES =
  DIALECT === "sqlite"
    ? [["sqlite", "sqlite"]]
    : [
        ["sqlite", "postgres"],
        ["postgres", "postgres"],
        ["postgres", "sqlite"],
      ];

test.each(MOVES)("a backup of a running hub on %s comes back whole on %s", async (from, to) => {
  const hub = await filledHub(from);
  const source = hub.team.database;
  await addLaterFeature(source);
  const parts = [1, 2, 3, 4].map((id) => ({
    id,
    parent: (id % 4) + 1,
    member_id: hub.admin.id,
    bytes: randomBytes((id - 1) << 20),
  }));
  await source.insertInto("later_parts").values(parts).execute();
  hub.box.run(["hub", "backup", hub.file]);
  expect(statSync(hub.file).mode & 0o077).toBe(0);

  const databaseUrl = (await scratchDatabase(to)) ?? "";
  const box = sandbox({ env: { PRECEDENT_DATABASE_URL: databaseUrl } });
  const { database: target } = await openTeam({ home: box.home, databaseUrl });
  await addLaterFeature(target);
  await forbidInserts(target);
  box.run(["hub", "restore", hub.file]);

  const filled = async (database) =>
    Object.entries(await contentsOf(database, RENEWED)).filter(([, rows]) => rows.length > 0);
  expect(Object.fromEntries(await filled(target))).toEqual(Object.fromEntries(await filled(source)));
  await expect(target.insertInto("later_parts").values({ id: 9 }).execute()).rejects.toThrow("guarded");
  await expect(target.deleteFrom("later_parts").where("id", "=", 1).execute()).rejects.toThrow(/foreign key/i);
  const admin = hub.admin.at(await serve(box));
  const next = await admin.call("propose_decision", {
    title: "Cache in Redis",
    rationale: "It is there already for sessions.",
  });
  expect(next.decision_id).toMatch(/^002/);
});

test("a restore needs no tables to be there, replaces a hub only when told to, and never halfway", async () => {
  const { box, admin, team, file, stop } = await filledHub(DIALECT);
  box.run(["hub", "backup", file]);
  expect(box.attempt(["hub", "backup", file]).stderr).toContain("--force");
  const empty = sandbox({ env: { PRECEDENT_DATABASE_URL: (await scratchDatabase()) ?? "" } });
  expect(empty.attempt(["hub", "backup", join(empty.root, "none.gz")]).stderr).toContain("no hub");
  empty.run(["hub", "restore", file]);
  expect(empty.run(["hub", "token", admin.email, "--scope", "record"])).toMatch(/^precedent_pat_/);

  await admin.call("create_project", { name: "later" });
  await stop();
  const before = await contentsOf(team.database);
  const damaged = join(box.root, "damaged.gz");
  expect(box.attempt(["hub", "restore", file]).stderr).toContain("already has members");
  for (const bytes of [readFileSync(file).subarray(0, -6), "", "plain text"]) {
    writeFileSync(damaged, bytes);
    expect(box.attempt(["hub", "restore", damaged, "--force"]).stderr).toContain("cannot be read as a hub's backup");
  }
  expect(await contentsOf(team.database)).toEqual(before);

  expect(box.run(["hub", "restore", file, "--force"])).toMatch(/as they were at 2\d{3}-.*Carried over/s);
  expect(await team.database.selectFrom("projects").select("name").execute()).toEqual([{ name: "shop" }]);
});
