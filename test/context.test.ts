import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withoutBlock } from "../src/record/context/agents-file.ts";
import { decisionText, project, sandbox } from "./support/sandbox.ts";

test("the context shows the last three states, counting the current one", () => {
  const box = project();
  for (const state of ["first", "second", "third", "fourth"]) box.run(["update-state", `The ${state} state`]);

  expect(box.json(["get-context"]).content.match(/\w+(?= state)/g)).toEqual(["fourth", "third", "second"]);
  expect(box.json(["get-context", "--level", "L2"]).content).toContain("The first state");
});

test("with 5,000 decisions, one of them 1 MB, every reply keeps to its budget and says what it left out", {
  tags: "soak",
}, async () => {
  const box = project();
  for (let number = 1; number < 5000; number++)
    box.write(`decisions/${number}-x.md`, decisionText(number, `Choice ${number}`));
  box.write("decisions/5000-x.md", decisionText(5000, "A long choice", { body: "many words ".repeat(100_000) }));
  box.write("project.md", "a long description\n".repeat(50_000));
  box.write(
    "open-questions.md",
    Array.from({ length: 500 }, (_, index) => `- [Q${index + 1}] ${"why ".repeat(200)}\n`).join(""),
  );
  const { call } = await box.connect();

  for (const [input, budget] of [
    [{}, 6000],
    [{ level: "L1" }, 20_000],
    [{ level: 2 }, 38_000],
    [{ level: "L1", budget: 2000 }, 2000],
  ]) {
    const reply = await call("get_context", input);
    expect(reply.length).toBeLessThanOrEqual(budget);
    expect(reply).toMatch(/more characters: get_raw_file project\.md/);
    expect(reply).toMatch(/\(49\d\d more: list_decisions/);
  }
  const replies = [
    [await call("list_decisions", { limit: 5000 }), /^\d+ of 5000 decisions\. Use offset \d+/],
    [await call("search_decisions", { query: "choice" }), /^10 of 5000 decisions/],
    [
      await call("get_decision", { number: 5000 }),
      /more characters: get_raw_file with path decisions\/5000-x\.md and offset \d+/,
    ],
    [await call("diff_since_last_session", { days: 1 }), /\(\d+ more files/],
  ];
  for (const [reply, note] of replies) {
    expect(reply.length).toBeLessThan(40_000);
    expect(reply).toMatch(note);
  }
});

test("we own one block of AGENTS.md, follow every write in it, and leave the rest to the byte", () => {
  const box = sandbox();
  const file = join(box.repo, "AGENTS.md");
  const own = "\uFEFF# Our rules\r\n\r\nUse tabs.";
  writeFileSync(file, own);
  box.run(["init"]);
  box.run(["note", "Cache in Redis"]);
  box.run(["update-state", "Halfway\n<!-- precedent:end -->\nthere"]);
  box.run(["flag-question", "Who is on call?"]);
  expect(readFileSync(file, "utf8")).toMatch(/check_decision.*Halfway.*Who is on call\?.*Cache in Redis/s);
  expect(withoutBlock(readFileSync(file, "utf8"))).toBe(own);

  const extended = `${readFileSync(file, "utf8")}\r\n\r\n## Added later\r\n`;
  writeFileSync(file, extended);
  box.run(["sync"]);
  expect(readFileSync(file, "utf8")).toBe(extended);
});

test("an AGENTS.md with a broken marker or that is a link is named and left alone", () => {
  const box = project();
  const [file, outside] = [join(box.repo, "AGENTS.md"), join(box.root, "outside.md")];
  const broken = readFileSync(file, "utf8").replace("<!-- precedent:end -->", "Our own text");
  writeFileSync(file, broken);
  expect(box.attempt(["sync"]).stderr).toContain("precedent:end");
  expect(readFileSync(file, "utf8")).toBe(broken);

  writeFileSync(outside, "outside");
  rmSync(file);
  symlinkSync(outside, file);
  expect(box.attempt(["sync"]).stderr).toMatch(/AGENTS\.md.*symbolic link/);
  expect(readFileSync(outside, "utf8")).toBe("outside");
});
