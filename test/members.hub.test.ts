import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { callerAt, contentsOf, startHub } from "./support/hub.ts";
import { sandbox } from "./support/sandbox.ts";

const refusalOf = async (caller, name, input) => (await caller.attempt(name, input)).text;

test("adding or inviting someone says which projects they can see", async () => {
  const { admin } = await startHub();
  const added = await admin.attempt("add_member", { email: "kim@example.com", name: "Kim", project: "shop" });
  const invited = await admin.attempt("invite_member", { email: "lee@example.com", name: "Lee" });

  expect(added.text).toContain("They are in “shop”");
  expect(invited.text).toContain("in no project yet");
});

test("commands on the hub's machine add a member and print a token alone", async () => {
  const { box, url, team } = await startHub();
  box.run(["hub", "add-member", " Dev@Agents.Example", "--name", "Dev", "--agent", "QA", "--project", "Shop"]);
  const printed = box.run(["hub", "token", "dev@agents.example", "--scope", "record,board", "--read-only"]);

  expect(printed).toMatch(/^precedent_pat_\w+\n$/);
  const agent = callerAt(url, printed.trim());
  expect(await agent.call("whoami")).toMatchObject({
    member: { kind: "agent", function: "qa" },
    scopes: ["record", "board"],
    read_only: true,
  });
  expect((await agent.call("list_projects")).projects).toMatchObject([{ name: "shop" }]);
  expect(JSON.stringify(await contentsOf(team.database))).not.toContain(printed.trim());

  const failures = [
    [["add-member", "dev@agents.example", "--name", "Again"], "already a member"],
    [["add-member", "new@example.com", "--name", "New", "--project", "nope"], 'no project "nope"'],
    [["token", "new@example.com", "--scope", "record"], "no member"],
    [["add-member", "nobody", "--name", "New"], "not an email address"],
    [["add-member", "a@example.com", "--name", "A", "--agent", "dev", "--role", "admin"], "cannot be an admin"],
    [["token", "dev@agents.example", "--scope", "recrod"], "A scope must be one of"],
  ];
  for (const [args, reason] of failures) expect(box.attempt(["hub", ...args]).stderr).toContain(reason);
  expect(sandbox().attempt(["hub", "token", "dev@agents.example", "--scope", "record"]).stderr).toContain("no hub at");
});

test("revoking, expiry, disabling and leaving a project take hold at once, at every process", async () => {
  const hub = await startHub();
  const other = await hub.another();
  const member = await hub.member("member");
  const [second, expired] = [
    await hub.token(member),
    await hub.token(member, { expiresAt: "2020-01-01T00:00:00.000Z" }),
  ];
  const read = (caller) => refusalOf(caller.at(other), "list_decisions", { project: "shop" });
  expect(await read(second)).not.toContain("Error");

  await member.call("revoke_token", { id: second.tokenId });
  expect(await read(second)).toBe("Error: This token has been revoked.");
  expect(await read(expired)).toBe("Error: This token has expired.");
  await hub.admin.call("update_member", { member: member.email, disabled: true });
  expect(await read(member)).toBe("Error: This member has been disabled.");
  await hub.admin.call("update_member", { member: member.email, disabled: false });
  await hub.admin.call("remove_project_member", { member: member.email });
  expect(await read(member)).toContain("There is no project");
  await hub.admin.call("add_project_member", { member: member.id });
  expect(await read(member)).not.toContain("Error");
});

test("a token cannot issue one that goes further than itself", async () => {
  const hub = await startHub();
  const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
  const member = await hub.member("member", { scopes: ["manage", "record"], expiresAt });
  const agent = await hub.member("dev", { agent: "dev" });

  expect(await member.call("create_token", { scope: ["record"], days: 30 })).toMatchObject({ expires_at: expiresAt });
  expect(await refusalOf(member, "create_token", { scope: ["board"] })).toContain("does not open board");
  expect(await refusalOf(member, "create_token", { scope: ["record"], member: agent.email })).toContain(
    "Only an admin",
  );
  expect(await refusalOf(member, "revoke_token", { id: agent.tokenId })).toContain("no token");
  expect(await refusalOf(hub.admin, "create_token", { scope: ["record"], member: member.email })).toContain(
    "their own",
  );
  expect((await member.call("list_tokens")).tokens).toHaveLength(2);

  const issue = () =>
    hub.admin.attempt("create_token", { scope: ["board"], member: agent.email }, { "idempotency-key": "k" });
  const { token } = (await issue()).envelope;
  expect((await callerAt(hub.url, token).call("whoami")).member.id).toBe(agent.id);
  expect((await issue()).envelope.error.code).toBe("already_done");
  expect(JSON.stringify(await contentsOf(hub.team.database))).not.toContain(token);
});

test("two admins who demote each other at once leave one", async () => {
  const hub = await startHub();
  const second = await hub.member("second", { role: "admin" });
  const elsewhere = second.at(await hub.another());
  await Promise.all([
    hub.admin.attempt("update_member", { member: second.id, role: "member" }),
    elsewhere.attempt("update_member", { member: hub.admin.id, role: "member" }),
  ]);
  const { members } = await second.call("list_members");
  expect(members.filter(({ role }) => role === "admin")).toHaveLength(1);
});

test("a hidden project's name cannot be taken, and a deleted project leaves nothing", async () => {
  const hub = await startHub();
  const outsider = await hub.member("outsider", { projects: [] });
  const taken = await refusalOf(outsider, "create_project", { name: " Shop" });
  expect(taken).toContain("is taken");
  expect(taken).not.toContain((await hub.admin.call("list_projects")).projects[0].id);
  const { project_id: id } = await outsider.call("create_project", { name: "Till" });
  expect(await refusalOf(outsider, "create_project", { name: "till" })).toContain("already a project");
  // A stored database may hold two projects of one name.
  await hub.team.database
    .updateTable("projects")
    .set({ name: "Shop", name_key: "shop" })
    .where("id", "=", id)
    .execute();
  expect(await refusalOf(hub.admin, "list_decisions", { project: "shop" })).toContain("Several projects");

  expect(await refusalOf(hub.admin, "delete_project", { project: id, confirm: "yes" })).toContain(
    "Nothing was deleted",
  );
  await hub.admin.call("delete_project", { project: id, confirm: "Shop" });
  expect(JSON.stringify(await contentsOf(hub.team.database, ["audit", "events"]))).not.toContain(id);
});

test("an invitation's address is corrected until it is used, and the audit log has each step", async () => {
  const hub = await startHub();
  const { call } = hub.admin;
  const [typo, email] = ["ana@exmaple.com", "ana@example.com"];
  const { link } = await call("invite_member", { email: typo, name: "Anna", role: "viewer", projects: ["shop"] });
  expect(await refusalOf(hub.admin, "update_member", { member: typo, email: hub.admin.email })).toContain("already");
  await call("update_member", { member: typo, email: " Ana@Example.com", name: "Ana" });
  expect(await (await fetch(link)).text()).not.toContain('password"');
  expect(await (await fetch((await call("create_reset_link", { member: email })).link)).text()).toContain('password"');
  expect(await refusalOf(hub.admin, "update_member", { member: hub.admin.id, email: typo })).toContain("signed in");
  const { id } = await call("create_token", { name: "laptop", scope: ["record"] });
  await call("revoke_token", { id });
  await call("update_project", { project: "shop", name: "store" });

  const { entries } = await call("get_audit_log", { limit: 8 });
  expect(entries.flatMap(({ outcome, target }) => (outcome === "ok" ? target : [])).reverse()).toEqual([
    `${typo} as viewer, in shop`,
    `${email}, now viewer, address was ${typo}, renamed from “Anna” to “Ana”`,
    email,
    `“laptop” (${id}) of ${hub.admin.email}, for record`,
    `“laptop” (${id}) of ${hub.admin.email}`,
    "renamed from “shop” to “store”",
  ]);
});

test("the audit log names who did what, and what was refused", async () => {
  const hub = await startHub();
  const [member, viewer] = [await hub.member("member"), await hub.member("viewer", { role: "viewer" })];
  await (await member.connect()).call("flag_question", { question: "Do we need a second region?" });
  await viewer.attempt("flag_question", { question: "May I?" });
  await hub.admin.call("update_member", { member: viewer.email, role: "member" });

  const { entries, next } = await hub.admin.call("get_audit_log", { limit: 3 });

  expect(entries).toMatchObject([
    {
      actor: hub.admin.email,
      action: "update_member",
      target: "viewer@example.com, now member, was viewer",
      outcome: "ok",
    },
    { actor: viewer.email, action: "flag_question", outcome: "forbidden" },
    { actor: member.email, action: "flag_question", project_name: "shop", credential: `token:${member.tokenId}` },
  ]);
  expect((await hub.admin.call("get_audit_log", { before: next })).entries).toMatchObject([
    { action: "create_project" },
  ]);

  await member.call("create_folder", { path: "Contracts" });
  const { id } = (await member.call("create_mindmap", { name: "Roadmap" })).map;
  const newest = async () => (await hub.admin.attempt("get_audit_log", { limit: 3, project: "shop" })).text;
  expect(await newest()).toMatch(/create_mindmap “Roadmap”.*\n.*create_folder “Contracts”/);
  await hub.admin.call("delete_mindmap", { map: id });
  await hub.admin.call("purge_mindmap", { map: id });
  expect(await newest()).not.toContain("Roadmap");
});

test("the webhook hears once of what waits for a person, signed, and again after a failure", async () => {
  const hub = await startHub();
  await hub.another();
  const calls = [];
  let status = 200;
  const receiver = createServer(async (request, response) => {
    calls.push({ headers: request.headers, body: await text(request) });
    response.writeHead(status).end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => receiver.close());
  const url = `http://127.0.0.1:${receiver.address().port}/services/private-part`;
  const eventually = (read) => expect.poll(read, { timeout: 60_000 });
  const { secret } = await hub.admin.call("set_webhook", { url });

  await hub.admin.call("propose_decision", {
    title: "In force at once",
    rationale: "A person is in the conversation.",
  });
  const agent = await hub.member("dev", { agent: "dev" });
  const state = () => hub.admin.call("get_webhook");
  await eventually(state).toMatchObject({ waiting: 0, last: { outcome: "delivered" } });
  status = 503;
  await agent.call("propose_decision", { title: "Tell <!channel> & leave", rationale: "Nobody is there to be asked." });
  await eventually(state).toMatchObject({ last: { outcome: "status 503" } });
  status = 200;
  await hub.team.database.updateTable("deliveries").set({ due_at: "2020" }).execute();
  await eventually(state).toMatchObject({ waiting: 0 });

  // A slow machine may repeat a call, under its id.
  const ids = calls.map((call) => call.headers["webhook-id"]);
  const { headers, body } = calls.at(-1);
  expect(new Set(ids).size).toBe(2);
  expect(ids.at(-2)).toBe(ids.at(-1));
  expect(JSON.parse(body).text).toMatch(/in shop, from dev:\n.*Tell &lt;!channel&gt; &amp; leave$/);
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  const signature = createHmac("sha256", Buffer.from(secret.slice(6), "base64"))
    .update(signed)
    .digest("base64");
  expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
  expect(JSON.stringify([await hub.admin.call("get_webhook"), await hub.admin.call("get_audit_log")])).not.toContain(
    "private-part",
  );
  expect(await refusalOf(hub.admin, "set_webhook", { url: "not a URL" })).toContain("must be HTTPS");
});
