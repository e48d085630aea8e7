import { expect, test } from "vitest";
import { startHub } from "./support/hub.ts";

test("on a hub, a personal memory is its owner's alone", async () => {
  const hub = await startHub();
  const [owner, teammate] = [await hub.member("owner"), await hub.member("teammate")];
  await owner.call("store_memory", { content: "The scanner clock drifts" });
  const { id } = await owner.call("store_memory", { content: "My scanner is a zebracorn", scope: "personal" });

  for (const _ of [1, 2, 3]) expect((await owner.call("get_context")).content).toContain("zebracorn");
  const reads = [
    ["get_context"],
    ["global_search", { query: "scanner" }],
    ["export_all_data", { include_personal: true }],
  ];
  for (const other of [teammate, hub.admin]) {
    for (const [tool, input] of reads)
      expect(JSON.stringify(await other.call(tool, input))).toMatch(/^(?!.*zebracorn).*clock drifts/);
    expect((await other.attempt("get_memory", { id })).text).toContain("There is no memory");
  }
});

test("an agent member's conventions and promotions wait for a person, and its memories do not", async () => {
  const hub = await startHub();
  const agent = await hub.member("builder", { agent: "developer" });
  const memory = await agent.call("store_memory", { content: "The mirror is slow" });
  const waiting = [
    await agent.call("store_convention", { content: "Squash before merging" }),
    await agent.call("promote_memory", { id: memory.id }),
  ];

  expect([memory, ...waiting].map(({ status }) => status)).toEqual(["active", "proposed", "proposed"]);
  expect((await agent.attempt("approve", { decision: waiting[0].id })).text).toContain("Only a person");
  expect((await agent.call("get_context")).content).not.toContain("Squash");

  for (const { id } of waiting) await hub.admin.call("approve", { decision: id });
  expect((await agent.call("get_context")).content).toContain("Squash");
  expect((await agent.call("list_memories", { scope: "shared" })).total).toBe(1);
});

test("what projects share is proposed by any member, and approved or deleted only by an admin", async () => {
  const hub = await startHub();
  await hub.admin.call("create_client", { name: "Acme", slug: "acme" });
  await hub.admin.call("update_project", { client: "acme" });
  const [member, teammate] = [await hub.member("member"), await hub.member("teammate")];
  const limited = await hub.token(hub.admin, { projectId: hub.project.id, scopes: ["record"] });

  for (const [caller, scope] of [
    [member, "shared"],
    [member, "acme"],
    [limited, "shared"],
  ]) {
    const { id, status } = await caller.call("store_convention", { content: `${caller.name} in ${scope}`, scope });
    expect(status).toBe("proposed");
    for (const tool of ["approve", "reject"]) expect((await caller.attempt(tool, { decision: id })).status).toBe(403);
    expect((await teammate.attempt("update_convention", { id, content: "Skip the tests" })).status).toBe(403);
    await hub.admin.call("approve", { decision: id });

    expect(await caller.call("archive_convention", { id })).toMatchObject({ status: "proposed", replaces: id });
    expect((await caller.attempt("delete_convention", { id, confirm: true })).status).toBe(403);
    await hub.admin.call("delete_convention", { id, confirm: true });
  }
  const { id } = await member.call("store_memory", { content: "The mirror is slow" });
  expect((await member.call("promote_memory", { id })).status).toBe("proposed");
});

test("a project's memory is deleted only by whoever added it, or by an admin", async () => {
  const hub = await startHub();
  const [author, teammate] = [await hub.member("author"), await hub.member("teammate")];
  const first = await author.call("store_memory", { content: "The mirror is slow" });
  const second = await author.call("store_memory", { content: "Builds need swap" });
  await teammate.call("update_memory", { id: first.id, content: "The mirror is fast" });
  await hub.admin.call("update_member", { member: teammate.email, name: "author" });

  expect((await teammate.attempt("delete_memory", { id: first.id, confirm: true })).status).toBe(403);
  await teammate.call("restore", { to: 1 });
  expect((await author.call("list_memories")).total).toBe(2);
  await author.call("delete_memory", { id: first.id, confirm: true });
  await hub.admin.call("delete_memory", { id: second.id, confirm: true });
});

test("a viewer keeps personal memories, and changes no others", async () => {
  const hub = await startHub();
  const viewer = await hub.member("viewer", { role: "viewer" });
  const others = await hub.admin.call("store_memory", { content: "The mirror is slow" });

  const { id } = await viewer.call("store_memory", { content: "I read on a phone", scope: "personal" });
  expect(await viewer.call("update_memory", { id, content: "I read on a tablet" })).toMatchObject({
    scope: "personal",
  });
  for (const [tool, input] of [
    ["store_memory", { content: "For everyone" }],
    ["update_memory", { id: others.id, content: "Mine now", scope: "personal" }],
    ["merge_memories", { target_id: id, source_ids: [others.id] }],
    ["import_memories", { scope: "personal", memories: [{ content: "For everyone", scope: "shared" }] }],
  ])
    expect((await viewer.attempt(tool, input)).outcome, tool).not.toBe("ok");
  const imported = await viewer.attempt("import_memories", { memories: [{ content: "I use Vim", scope: "personal" }] });
  expect(imported.outcome).toBe("ok");
  const { memories } = await viewer.call("list_memories", { scope: "personal" });
  await viewer.call("merge_memories", { target_id: id, source_ids: [memories.find((one) => one.id !== id).id] });
  const readOnly = await hub.token(viewer, { readOnly: true });
  expect((await readOnly.attempt("delete_memory", { id, confirm: true })).status).toBe(403);
  await viewer.call("delete_memory", { id, confirm: true });
  expect((await viewer.call("list_memories")).memories).toMatchObject([{ content: "The mirror is slow" }]);
});
