import { expect, test } from "vitest";
import { startBoard } from "./support/board.ts";

test("a task's brief leads with the rule of a decision that its triggers find, and not for other work", async () => {
  const { add, admin } = await startBoard();
  await admin.call("propose_decision", {
    title: "Anonymise people",
    rationale: "Invoices must outlive their buyers, so the rows that they point to have to stay.",
    rule: "Overwrite personal data and keep the row.",
    applies_when: ["delete a customer for good", "honour an erasure request", "purge old accounts"],
  });
  const briefOf = async (title) => await admin.call("get_task_context", { task_id: await add(title) });

  expect((await briefOf("Add a button to delete the customer for good")).content).toContain(
    "# Decisions that bear on it\n\n- D001 [active] “Overwrite personal data and keep the row.”, from “Anonymise people”",
  );
  expect((await briefOf("Show the customer's avatar in the page header")).decisions).toEqual([]);
});
