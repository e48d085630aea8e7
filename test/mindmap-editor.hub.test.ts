import { afterEach, expect, test, vi } from "vitest";
import { MapEditor } from "../web/mindmaps/editor.ts";
import { startHub } from "./support/hub.ts";

afterEach(() => vi.unstubAllGlobals());

/** The web app's editor on a real hub, with the node "First". `network.loses` drops requests or their replies. */
async function openEditor() {
  const hub = await startHub();
  await hub.admin.call("create_mindmap", { name: "Plan" });
  const network = { loses: "" };
  // A write looks for the form that sent it, and the editor has none.
  vi.stubGlobal("document", { querySelector: () => null });
  const send = fetch;
  vi.stubGlobal("fetch", async (path, init) => {
    if (network.loses === "requests") throw new TypeError("Failed to fetch");
    const headers = { ...init.headers, authorization: `Bearer ${hub.admin.token}` };
    const response = await send(new URL(path, hub.url), { ...init, headers });
    if (network.loses === "replies") throw new TypeError("Failed to fetch");
    return response;
  });
  const editor = new MapEditor("shop", "Plan");
  await editor.sync();
  const add = (text) => editor.add(editor.draftId(), text, { parent: 1 });
  await add("First");
  const failing = async (loses, act) => {
    network.loses = loses;
    await expect(act()).rejects.toThrow("did not answer");
    network.loses = "";
  };
  return { editor, add, failing, texts: () => [...editor.snapshot.nodes.values()].map(({ text }) => text) };
}

test.each([
  ["replies", ["Plan", "First"]],
  ["requests", ["Plan"]],
])("after an edit whose %s were lost, undo takes back the last one that the hub made", async (loses, left) => {
  const { editor, add, failing, texts } = await openEditor();
  await failing(loses, () => add("Second"));
  await editor.takeBack("undo");
  expect(texts()).toEqual(left);
});

test("a node that arrived without a reply stops being called unsaved, and takes children", async () => {
  const { editor, failing, texts } = await openEditor();
  const id = editor.draftId();
  await failing("replies", () => editor.add(id, "Second", { parent: 1 }));
  expect(editor.snapshot.unsaved).toMatchObject([{ text: "Second" }]);
  await editor.sync();
  expect(editor.snapshot.unsaved).toEqual([]);
  await editor.add(editor.draftId(), "Second", { parent: 1 });
  await editor.add(editor.draftId(), "Below", { parent: id });
  expect(texts()).toEqual(["Plan", "First", "Second", "Second", "Below"]);
});
