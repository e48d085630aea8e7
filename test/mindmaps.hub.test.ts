import { expect, test } from "vitest";
import { NO_LIMITS, startHub } from "./support/hub.ts";
import { signedIn } from "./support/replicas.ts";

const OUTLINE = "# Plan\n\n- Pay\n  > Before the summer\n  - Cards\n  - Wallets\n- Ship\n";
const [ROOT, PAY, CARDS, WALLETS, SHIP] = [1, 2, 3, 4, 5];
const map = "plan";
const codeOf = async (attempt) => (await attempt).envelope.error?.code;
const outlineOf = async (member) => (await member.call("export_mindmap", { map })).outline;

async function hubWithMap() {
  const hub = await startHub({ env: NO_LIMITS });
  await hub.admin.call("create_mindmap", { outline: OUTLINE });
  return hub;
}

test("a map is made from an outline, read over MCP, and exported as it came", async () => {
  const hub = await startHub();
  const ana = signedIn(hub.url, await hub.member("ana"));
  ana.run(["create-mindmap", "--outline", "-"], { input: OUTLINE });

  expect(ana.run(["export-mindmap", "Plan", "--format", "raw"])).toBe(OUTLINE);
  expect(ana.run(["export-mindmap", "Plan", "--as", "mermaid", "--node", "2", "--format", "raw"])).toBe(
    'mindmap\n  root(("Pay"))\n    n1("Cards")\n    n2("Wallets")\n',
  );
  const { call } = await hub.admin.connect("/mcp/mindmap/readonly");
  expect((await call("get_mindmap", { map, depth: 1 })).split("\n").slice(1)).toEqual([
    "- #1 “Plan”",
    "  - #2 “Pay” note “Before the summer”",
    "  - #5 “Ship”",
  ]);
  expect(ana.attempt(["create-mindmap", "--outline", "- a\n- b"]).stderr).toContain("needs a name");
});

test("members who edit different nodes all succeed, and one who edits from an old text is refused", async () => {
  const hub = await hubWithMap();
  const [ana, ben] = [await hub.member("ana"), (await hub.member("ben")).at(await hub.another())];

  await Promise.all([
    ana.call("update_mindmap_node", { map, node: CARDS, text: "Credit cards", old_text: "Cards" }),
    ben.call("update_mindmap_node", { map, node: WALLETS, text: "Apple Pay", old_text: "Wallets" }),
    ben.call("update_mindmap_node", { map, node: CARDS, note: "With 3DS", old_note: "" }),
    ana.call("add_mindmap_nodes", { map, text: "Test", before: SHIP }),
    ben.call("add_mindmap_nodes", { map, outline: "- By air\n- By sea", parent: SHIP }),
  ]);
  const stale = await ben.attempt("update_mindmap_node", { map, node: CARDS, text: "Debit", old_text: "Cards" });

  expect(stale.envelope).toMatchObject({ error: { code: "stale" }, current_text: "Credit cards" });
  expect(await outlineOf(ana)).toBe(
    "# Plan\n\n- Pay\n  > Before the summer\n  - Credit cards\n    > With 3DS\n  - Apple Pay\n- Test\n- Ship\n  - By air\n  - By sea\n",
  );
  expect((await ana.call("list_mindmaps")).maps).toMatchObject([{ size: 8, revision: 6 }]);
});

test("no move makes a cycle, not even two at once through different processes", async () => {
  const hub = await hubWithMap();
  const { admin } = hub;
  const other = admin.at(await hub.another());
  for (const place of [
    { node: PAY, parent: CARDS },
    { node: PAY, after: CARDS },
    { node: ROOT, parent: SHIP },
  ])
    expect(await codeOf(admin.attempt("move_mindmap_node", { map, ...place }))).toBe("cycle");

  const codes = await Promise.all([
    codeOf(admin.attempt("move_mindmap_node", { map, node: PAY, parent: SHIP })),
    codeOf(other.attempt("move_mindmap_node", { map, node: SHIP, parent: PAY })),
  ]);

  expect(codes.sort()).toEqual(["cycle", undefined]);
  expect((await admin.call("get_mindmap", { map })).nodes).toHaveLength(5);
});

test("order holds however often a node is put into the same gap", async () => {
  const { admin } = await hubWithMap();
  const texts = Array.from({ length: 60 }, (_, at) => `n${at}`);
  for (const text of texts) await admin.call("add_mindmap_nodes", { map, text, before: WALLETS });
  for (const text of texts) await admin.call("add_mindmap_nodes", { map, text, after: CARDS });

  const { nodes } = await admin.call("get_mindmap", { map, node: PAY });
  expect(nodes.map(({ text }) => text)).toEqual(["Pay", "Cards", ...texts.toReversed(), ...texts, "Wallets"]);
});

test("a move may not push a branch past the limit of depth", async () => {
  const { admin } = await hubWithMap();
  const chain = Array.from({ length: 99 }, (_, at) => `${" ".repeat(at)}- level`).join("\n");
  await admin.call("add_mindmap_nodes", { map, outline: chain, parent: SHIP });

  expect(await codeOf(admin.attempt("move_mindmap_node", { map, node: SHIP, parent: PAY }))).toBe("too_deep");
  expect(await codeOf(admin.attempt("add_mindmap_nodes", { map, outline: chain, parent: CARDS }))).toBe("too_deep");
});

test("what is removed is told to readers as a change, and can be brought back", async () => {
  const { admin } = await hubWithMap();
  const events = await admin.listen();
  await events.next();
  await admin.call("remove_mindmap_node", { map, node: CARDS });
  await admin.call("remove_mindmap_node", { map, node: PAY });

  expect(await events.next()).toMatchObject({ type: "mindmap.changed", revision: 2 });
  const changes = await admin.call("get_mindmap", { map, since: 2 });
  expect([changes.nodes, changes.removed.sort(), changes.map.size]).toEqual([[], [PAY, WALLETS], 2]);
  expect((await admin.attempt("restore_mindmap", { map, node: CARDS })).text).toContain("with node 2");

  for (const node of [PAY, CARDS]) await admin.call("restore_mindmap", { map, node });
  await admin.call("delete_mindmap", { map });
  expect((await admin.call("list_mindmaps")).maps).toEqual([]);
  await admin.call("restore_mindmap", { map });
  expect(await outlineOf(admin)).toBe(OUTLINE);

  expect(await codeOf(admin.attempt("purge_mindmap", { map }))).toBe("not_found");
  await admin.call("delete_mindmap", { map });
  await admin.call("purge_mindmap", { map });
  expect((await admin.call("list_mindmaps", { deleted: true })).maps).toEqual([]);
});

test("links follow what they name, and tell a token no more than it may read", async () => {
  const hub = await hubWithMap();
  const { admin } = hub;
  await admin.call("propose_decision", {
    title: "Charge through Stripe",
    rationale: "It covers every market of ours.",
  });
  await admin.call("save_file", { path: "fees.md", content: "2%" });
  await admin.call("update_mindmap_node", { map, node: SHIP, link: ["d1", "file:fees.md", "D001"] });
  await admin.call("move_file", { file: "fees.md", to: "money/" });
  const added = await admin.call("add_mindmap_nodes", { map, outline: "- Later [[D099]] [[D001]]", parent: ROOT });

  expect(added.unlinked).toEqual(["D099"]);
  expect(await outlineOf(admin)).toContain("- Ship [[D001]] [[file:money/fees.md]]\n- Later [[D099]]\\ [[D001]]");
  const linksFor = async (member) => (await member.call("get_mindmap", { map, node: SHIP })).nodes[0].links;
  expect(await linksFor(admin)).toMatchObject([{ title: "Charge through Stripe" }, { title: "money/fees.md" }]);
  const narrow = await hub.token(admin, { scopes: ["mindmap"] });
  expect(JSON.stringify(await linksFor(narrow))).not.toMatch(/Stripe|money/);
  expect(await codeOf(narrow.attempt("update_mindmap_node", { map, node: PAY, link: ["D001"] }))).toBe("forbidden");

  await admin.call("update_mindmap_node", { map, node: SHIP, unlink: ["D001"] });
  await admin.call("delete_file", { file: "money" });
  expect(await linksFor(admin)).toMatchObject([{ kind: "file", is_gone: true }]);
});

test("search finds nodes by text and note, and follows edits", async () => {
  const { admin } = await hubWithMap();
  const found = async (query) => (await admin.call("search_mindmaps", { query })).hits;
  expect(await found("wallet")).toMatchObject([{ node: { id: WALLETS }, path: ["Plan", "Pay"] }]);
  expect(await found("summer")).toMatchObject([{ excerpt: "Before the summer" }]);

  await admin.call("update_mindmap_node", { map, node: SHIP, text: "Ship the wallet" });
  await admin.call("remove_mindmap_node", { map, node: PAY });
  expect(await found("wallet")).toMatchObject([{ node: { id: SHIP } }]);
});

test("a branch becomes tasks once, all or none, with its notes, decisions and files", async () => {
  const hub = await hubWithMap();
  const { admin } = hub;
  await admin.call("propose_decision", {
    title: "Charge through Stripe",
    rationale: "It covers every market of ours.",
  });
  const { file } = await admin.call("save_file", { path: "fees.md", content: "2%" });
  await admin.call("update_mindmap_node", { map, node: PAY, link: ["D001", "file:fees.md"] });
  const narrow = await hub.token(admin, { scopes: ["mindmap"] });
  expect(await codeOf(narrow.attempt("create_tasks_from_branch", { map, node: PAY }))).toBe("forbidden");
  await admin.call("add_mindmap_nodes", { map, outline: "- Parcel\n".repeat(200), parent: SHIP });
  expect(await codeOf(admin.attempt("create_tasks_from_branch", { map, node: ROOT }))).toBe("too_large");
  expect((await admin.call("list_tasks")).tasks).toEqual([]);

  const [{ task_id: key }] = (await admin.call("create_tasks_from_branch", { map, node: PAY, column: "Todo" })).tasks;
  await admin.call("add_mindmap_nodes", { map, text: "Invoices", parent: CARDS });
  expect((await admin.call("create_tasks_from_branch", { map, node: PAY })).tasks).toMatchObject([
    { title: "Invoices" },
  ]);

  expect(await admin.call("get_task", { task_id: key })).toMatchObject({
    task: {
      title: "Pay",
      description: "Before the summer",
      column: "Todo",
      decisions: ["D001"],
      attachments: [file.id],
    },
    subtasks: [{ title: "Cards" }, { title: "Wallets" }, { title: "Invoices" }],
  });
  expect(await outlineOf(admin)).toContain(`- Pay [[D001]] [[file:fees.md]] [[${key}]]`);
});

const undo = (member, input) => member.attempt("undo_mindmap_change", { map, ...input });
const revisionOf = async (member, tool, input) => (await member.call(tool, { map, ...input })).map.revision;

test("each kind of change is undone and redone whole, and a colleague's work elsewhere stays", async () => {
  const hub = await hubWithMap();
  const [ana, ben] = [await hub.member("ana"), await hub.member("ben")];
  await ana.call("propose_decision", { title: "Charge through Stripe", rationale: "It covers every market of ours." });
  const outlines = [];
  for (const [tool, input] of [
    ["add_mindmap_nodes", { outline: "- Cash\n  - Coins\n- Cheques", after: CARDS }],
    ["update_mindmap_node", { node: PAY, text: "Charge", note: "Soon", link: ["D1"] }],
    ["update_mindmap_node", { node: PAY, unlink: ["D001"] }],
    ["move_mindmap_node", { node: WALLETS, parent: 7 }],
    ["remove_mindmap_node", { node: 6 }],
    ["restore_mindmap", { node: 6 }],
  ]) {
    outlines.push(`${await outlineOf(ana)}  - By sea\n`);
    await ana.call(tool, { map, ...input });
  }
  await ben.call("add_mindmap_nodes", { map, text: "By sea", parent: SHIP });
  const [whole, undos] = [await outlineOf(ana), []];

  for (const outline of outlines.toReversed()) {
    undos.unshift((await undo(ana)).envelope.revision);
    expect(await outlineOf(ana)).toBe(outline);
  }
  expect(await codeOf(undo(ana))).toBe("not_found");
  expect(await codeOf(undo(ben, { revision: undos[0] }))).toBe("forbidden");
  expect((await ana.call("list_mindmaps")).maps).toMatchObject([{ size: 6 }]);
  for (const revision of undos) await ana.call("undo_mindmap_change", { map, revision });
  expect(await outlineOf(ana)).toBe(whole);
  expect((await ana.call("list_mindmaps")).maps).toMatchObject([{ size: 9 }]);
});

const NEW = 6;
const adding = ["add_mindmap_nodes", { outline: "- Tax\n  - VAT", parent: ROOT }];

test.each([
  ["added “Duty”", adding, ["add_mindmap_nodes", { text: "Duty", parent: NEW + 1 }]],
  ["moved “Pay”", adding, ["move_mindmap_node", { node: PAY, parent: NEW }]],
  ["moved “VAT”", adding, ["move_mindmap_node", { node: NEW + 1, parent: SHIP }]],
  ["changed the note on “Tax”", adding, ["update_mindmap_node", { node: NEW, note: "Ask" }]],
  ["made a task of “Tax”", adding, ["create_tasks_from_branch", { node: NEW, depth: 0 }]],
  [
    "wrote “Post”",
    ["update_mindmap_node", { node: SHIP, text: "Send" }],
    ["update_mindmap_node", { node: SHIP, text: "Post" }],
  ],
  [
    "moved “Ship”",
    ["move_mindmap_node", { node: SHIP, parent: PAY }],
    ["move_mindmap_node", { node: SHIP, parent: CARDS }],
  ],
])("an undo asks first where a colleague has since %s, and a redo brings all back", async (deed, mine, theirs) => {
  const hub = await hubWithMap();
  const [ana, ben] = [hub.admin, await hub.member("ben")];
  await revisionOf(ana, ...mine);
  const despite = await revisionOf(ben, ...theirs);
  const both = await outlineOf(ana);

  expect((await undo(ana)).envelope).toMatchObject({ later_changes: [`“ben” ${deed}`], despite });
  expect(await outlineOf(ana)).toBe(both);
  const { revision } = await ana.call("undo_mindmap_change", { map, despite });
  expect(await outlineOf(ana)).not.toMatch(/Tax|Send|Post| - Ship/);
  await ana.call("undo_mindmap_change", { map, revision });
  expect(await outlineOf(ana)).toBe(both);
});

test("a yes covers only the work that was shown, and an undo that is sent twice happens once", async () => {
  const hub = await hubWithMap();
  const [ana, ben] = [hub.admin, (await hub.member("ben")).at(await hub.another())];
  const revision = await revisionOf(ana, ...adding);
  const despite = await revisionOf(ben, "add_mindmap_nodes", { text: "Duty", parent: NEW });
  await ben.call("add_mindmap_nodes", { map, text: "Tolls", parent: NEW });
  expect((await undo(ana, { revision, despite })).envelope.later_changes).toHaveLength(2);

  for (const _ of ["Tolls", "Duty"]) await ben.call("undo_mindmap_change", { map });
  const [first, second] = await Promise.all([undo(ana, { revision }), undo(ana, { revision })]);
  expect([first.status, second.envelope.revision]).toEqual([200, first.envelope.revision]);
  expect(await outlineOf(ana)).toBe(OUTLINE);
});

test("a move is undone into its old place, but not into a cycle or a removed branch", async () => {
  const hub = await hubWithMap();
  const [ana, ben] = [hub.admin, await hub.member("ben")];
  await ana.call("move_mindmap_node", { map, node: WALLETS, parent: ROOT });
  await ben.call("add_mindmap_nodes", { map, text: "Cash", parent: PAY });
  for (const [tool, input, code] of [
    ["move_mindmap_node", { parent: WALLETS }, "cycle"],
    ["remove_mindmap_node", {}, "not_found"],
  ]) {
    await ben.call(tool, { map, node: PAY, ...input });
    expect(await codeOf(undo(ana))).toBe(code);
    await ben.call("undo_mindmap_change", { map });
  }
  await ana.call("undo_mindmap_change", { map });
  expect(await outlineOf(ana)).toBe(OUTLINE.replace("- Ship", "  - Cash\n- Ship"));
});

test("removed branches are listed, latest first, with who removed them and what must come back first", async () => {
  const hub = await hubWithMap();
  await (await hub.member("ben")).call("remove_mindmap_node", { map, node: CARDS });
  await hub.admin.call("remove_mindmap_node", { map, node: PAY });

  expect((await hub.admin.attempt("list_removed_branches", { map })).text.split("\n")).toEqual([
    "- #2 “Pay” below “Plan” [2 nodes, by “admin”]",
    "- #3 “Cards” below “Pay” [1 node, by “ben”, restore #2 first]",
  ]);
  expect(await hub.admin.call("list_removed_branches", { map, limit: 1 })).toMatchObject({ has_more: true });
});

test("a purge reaches a wording that only an undo still holds", async () => {
  const hub = await hubWithMap();
  for (const text of ["Ship with swordfish-4711", "Ship"])
    await hub.admin.call("update_mindmap_node", { map, node: SHIP, text });

  expect((await hub.admin.call("purge", { secret: "swordfish-4711" })).mindmaps).toEqual(["Plan"]);
  await hub.admin.call("undo_mindmap_change", { map });
  expect(await outlineOf(hub.admin)).toContain("- Ship with [PURGED]");
});
