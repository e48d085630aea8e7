import { expect, test } from "vitest";
import { queueOf, refusal, startBoard } from "./support/board.ts";
import { callerAt } from "./support/hub.ts";

const pull = (task_id, number, fields = {}) => ({
  task_id,
  number,
  url: `https://forge.example/pull/${number}`,
  ...fields,
});
const MERGED = { state: "merged", ended_by: "maintainer" };

test("a merge takes a task out of a human column only on a person's word, and only once", async () => {
  const { admin, dev, add } = await startBoard();
  const key = await add("Send receipts", { column: "In review" });
  const record = async (caller, fields) => (await caller.call("record_pull_request", pull(key, 7, fields))).task;
  const waiting = async () => (await dev.call("list_pull_requests")).pull_requests.map(({ number }) => number);

  await dev.call("record_pull_request", pull(key, 6));
  await record(dev);
  const [listed] = (await admin.call("list_tasks")).tasks;
  expect(listed.pull_request).toMatchObject({ url: "https://forge.example/pull/7", number: 7, state: "open" });
  expect(await record(dev, MERGED)).toMatchObject({
    column: "In review",
    pull_request: { ...MERGED, unconfirmed: true },
  });
  expect((await record(admin, { ...MERGED, by_bot: true })).column).toBe("In review");
  expect(await waiting()).toEqual([7]);
  expect(await record(admin, MERGED)).toMatchObject({ column: "Done", pull_request: { unconfirmed: false } });

  await admin.call("move_task", { task_id: key, column: "In review" });
  await record(dev);
  expect(await record(admin, MERGED)).toMatchObject({ column: "In review", pull_request: MERGED });
  expect(await waiting()).toEqual([]);
});

test("a person who sends a merged task back has had the last word", async () => {
  const { admin, dev, add } = await startBoard();
  const key = await add("Send receipts", { column: "In review" });
  await dev.call("record_pull_request", pull(key, 7, MERGED));
  await admin.call("move_task", { task_id: key, column: "Todo" });
  const { task } = await dev.call("record_pull_request", pull(key, 7, MERGED));

  expect(task).toMatchObject({ column: "Todo", pull_request: { unconfirmed: false } });
});

test("closing sends a task to a person once, and a run's token reports nothing", async () => {
  const { admin, dev, add, url } = await startBoard();
  const [idle, busy] = [await add("Send receipts"), await add("Expire holds")];
  const close = async (key) => (await dev.call("record_pull_request", pull(key, 7, { state: "closed" }))).task;
  const model = callerAt(url, (await dev.call("start_run", { task_id: busy })).token);

  expect(await refusal(model, "record_pull_request", pull(busy, 7, MERGED))).toBe("forbidden");
  expect(await refusal(model, "create_task", { title: "More", issue: "https://forge.example/issues/1" })).toBe(
    "forbidden",
  );
  expect((await close(busy)).set_aside).toBe("Its pull request 7 was closed.");
  expect((await close(idle)).column).toBe("In review");
  await admin.call("move_task", { task_id: idle, column: "Todo" });
  await close(idle);
  expect(await queueOf(dev)).toEqual([idle]);
});

test("an issue becomes one task, however many bring it in at once", async () => {
  const { add } = await startBoard();
  const keys = await Promise.all(
    ["a", "b", "c"].map((title) => add(title, { issue: "https://forge.example/issues/1" })),
  );

  expect(keys).toEqual(["SHOP-1", "SHOP-1", "SHOP-1"]);
});
