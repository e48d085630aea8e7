import { join } from "node:path";
import { expect, test } from "vitest";
import { newPage, seriousFaults } from "../support/chromium.ts";
import { project, writeFile } from "../support/sandbox.ts";
import { startUi } from "../support/ui.ts";

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const go = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
const see = (page, text) => page.getByText(text).first().waitFor();
const adr = (number, title, more = "") =>
  `# ${number}. ${title}\n\nDate: 2024-03-01\n\n## Status\n\nAccepted\n\n## Context\n\nWe had to choose. ${more}\n\n## Decision\n\n${title}.\n`;

async function open(box) {
  const page = await newPage();
  const refused = [];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await page.goto((await startUi(box)).link);
  return { page, refused };
}

test.each([["follow"], ["import --adr"]])("after %s, ADRs read cleanly and link to each other", async (command) => {
  const box = project();
  const html = "<!-- Fill this in -->Press <kbd>Enter</kbd> for a List<String>.<script>alert(1)</script>";
  writeFile(join(box.repo, "docs/adr/0001-queue.md"), adr(1, "Queue jobs in PostgreSQL"));
  writeFile(
    join(box.repo, "docs/adr/0002-retry.md"),
    adr(2, "Retry twice", `${html} See [the queue](./0001-queue.md#context).`),
  );
  box.run([...command.split(" "), "docs/adr"]);
  const { page, refused } = await open(box);
  await see(page, "Nothing needs you");
  expect(page.url()).not.toContain("key");
  expect(await page.getByRole("link", { name: /Board|Settings/ }).count()).toBe(0);
  for (const name of ["Graph", "Conventions", "Memories", "Specs", "Activity", "Decisions"]) {
    await go(page, name);
    await page.getByRole("heading", { name, exact: true }).waitFor();
  }

  await page.getByText("Retry twice").click();
  await page.locator(".prose kbd").waitFor();
  const text = await page.locator("article").innerText();
  expect(text).toContain("Press Enter for a List<String>.");
  expect(text).not.toContain("Fill this in");
  await page.getByRole("link", { name: "the queue" }).click();
  await page.locator(".title").getByText("Queue jobs in PostgreSQL").waitFor();
  await press(page, "Set triggers");
  await page.getByLabel("Rules out").fill("Kafka");
  await press(page, "Save");
  await page.locator(".triggers").getByText("Kafka").waitFor();

  writeFile(join(box.repo, "docs/adr/0001-queue.md"), adr(1, "Queue jobs in PostgreSQL", "It held up in spring."));
  if (command !== "follow") box.run(["import", "--adr", "docs/adr"]);
  await see(page, "It held up in spring.");
  await press(page, "They still hold");
  await see(page, "The triggers are saved.");

  writeFile(join(box.repo, "docs/adr/0003-cache.md"), adr(3, "Cache pages").replace("Accepted", "Proposed"));
  if (command !== "follow") box.run(["import", "--adr", "docs/adr"]);
  await go(page, "Inbox");
  await press(page, "Edit");
  await page.getByLabel("Confidence").selectOption("high");
  expect(await page.getByLabel("Title").count()).toBe(command === "follow" ? 0 : 1);
  await press(page, "Save");
  await page.getByRole("complementary").getByText("High").waitFor();
  expect(refused).toEqual([]);
});

test("a finding becomes a decision, the guard's stop shows up, and can be marked wrong", async () => {
  const box = project();
  const commit = (message, dependencies) => {
    writeFile(join(box.repo, "package.json"), JSON.stringify({ dependencies }));
    box.git(["add", "package.json"]);
    box.git(["commit", "-m", message]);
  };
  commit("Start", { moment: "2", lodash: "4" });
  commit("Replace moment with date-fns\n\nIt was a third of the bundle.", { "date-fns": "3", lodash: "4" });
  commit("Remove lodash\n\nThe platform has all that we used.", { "date-fns": "3" });
  const { page } = await open(box);
  await go(page, "Findings");
  const rowOf = (text) => page.locator(".row", { hasText: text });
  await press(rowOf("moment"), "Make it a decision");
  await see(page, "Recorded in D001");
  expect(await seriousFaults(page)).toEqual([]);
  await press(rowOf("lodash"), "Dismiss");
  await rowOf("lodash").waitFor({ state: "detached" });
  await go(page, "Activity");
  await page.getByText("tester dismissed").click();
  await press(page, "Undo this change");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await go(page, "Findings");
  await rowOf("Removed “lodash”").waitFor();

  await go(page, "What agents were told");
  await see(page, "The hooks have said nothing");
  const install = (session) => {
    const act = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "npm install moment" } };
    return box.run(["hook", "pre-tool-use"], { input: JSON.stringify({ ...act, session_id: session, cwd: box.repo }) });
  };
  expect(install("one")).toContain("deny");
  await page.route("**/api/tools/*", async (route) => {
    if (!route.request().headers()["idempotency-key"]) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await press(rowOf("the use of “moment”"), "Mark as wrong");
  await see(page, "got no reply was saved after all");
  expect(await page.getByText("may or may not be saved").count()).toBe(0);
  await see(page, "Take back");
  expect(await seriousFaults(page)).toEqual([]);
  expect(install("two")).not.toContain("deny");
});
