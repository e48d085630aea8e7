import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadTools } from "../src/app/catalog/catalog.ts";
import { flagsOf } from "../src/app/cli/flags.ts";
import { parseCommandLine } from "../src/app/cli/parse-command-line.ts";
import storeMemory from "../src/record/memories/tools/store-memory.ts";
import { project, sandbox, writeFile } from "./support/sandbox.ts";

test("a topic key or a tag is the same in composed and decomposed Unicode", () => {
  const { json } = project();
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "Café/menü".normalize(form));
  const { id } = json(["store-memory", "Opens at nine", "--topic-key", decomposed, "--tags", decomposed]);
  expect(json(["store-memory", "Opens at ten", "--topic-key", composed]).id).toBe(id);
  expect(json(["list-memories", "--tags", composed]).memories).toMatchObject([{ id, content: "Opens at ten" }]);
});

describe("a spec name with underscores", () => {
  test("is the name with hyphens", () => {
    const { json } = project();
    const save = (change, capability, text) =>
      json(["save-sdd-artifact", change, "spec", text, "--capability", capability]).artifact;
    expect(save("add_waitlist", "seat_holds", "One").id).toBe("add-waitlist/spec/seat-holds");
    expect(save("add-waitlist", "seat-holds", "Two").latest_revision).toBe(2);
    json(["save-sdd-spec", "seat-holds", "Now", "--merged-from-change-name", "add_waitlist"]);
    expect(json(["get-sdd-spec", "seat_holds"]).content).toBe("Now");
    expect(json(["get-sdd-change", "add_waitlist"]).merged_into).toEqual(["seat-holds"]);
  });

  test("that is stored so is found by either spelling, and added to where it lies", () => {
    const { json, write } = project();
    write("specs/changes/add_waitlist/specs/seat_holds.md", "Old");
    expect(json(["get-sdd-artifact", "add-waitlist/spec/seat-holds"]).content).toBe("Old");
    expect(json(["save-sdd-artifact", "add-waitlist", "design", "New"]).artifact.id).toBe("add_waitlist/design");
    expect(json(["list-sdd-changes"]).changes).toMatchObject([{ name: "add_waitlist", artifact_count: 2 }]);
  });

  test("hides nothing where both spellings are stored", () => {
    const { json, write } = project();
    const names = ["a-b", "a_b"];
    for (const name of names)
      for (const path of [`capabilities/${name}`, `changes/${name}/design`]) write(`specs/${path}.md`, name);
    for (const name of names) {
      expect(json(["get-sdd-spec", name]).content).toBe(name);
      expect(json(["get-sdd-artifact", `${name}/design`]).content).toBe(name);
    }
    expect(json(["list-sdd-changes"]).changes.map((change) => change.artifact_count)).toEqual([1, 1]);
  });
});

describe("a list on the command line", () => {
  const tagsOf = (...values) =>
    parseCommandLine(
      storeMemory,
      values.flatMap((value) => ["--tags", value]),
    ).input.tags;

  test("may be a JSON array, for every such flag", async () => {
    const lists = [...(await loadTools()).values()].flatMap((tool) =>
      flagsOf(tool).flatMap((flag) => (flag.kind === "list" ? { tool, flag } : [])),
    );
    expect(lists.length).toBeGreaterThan(10);
    for (const { tool, flag } of lists)
      expect(parseCommandLine(tool, [`--${flag.name}`, '["a","b c"]']).input[flag.key]).toEqual(["a", "b c"]);
    expect(tagsOf(' [ "a", 7 ]\n', "b", "[2025, 2026]", "[]")).toEqual(["a", "7", "b", "2025", "2026"]);
  });

  test.each(["[wip]", "[id].tsx", "app/[a,b]/x", "[a,b] and [c]"])("keeps %s as one item", (item) => {
    expect(tagsOf(item)).toEqual([item]);
  });

  test.each(['["a","b"', "['a','b']", "[a,b]", "[“a”]", '[\\"a\\"]'])("refuses %s", (broken) => {
    expect(() => tagsOf(broken)).toThrow("--tags looks like a JSON list");
  });
});

describe("adopt with a linked file of instructions", () => {
  test.each([
    ["AGENTS.md", "CLAUDE.md"],
    ["CLAUDE.md", "AGENTS.md"],
  ])("where %s links to %s, it keeps the link and one block", (link, target) => {
    const { run, repo } = sandbox();
    const read = () => readFileSync(join(repo, target), "utf8");
    writeFile(join(repo, target), "Use tabs.\n");
    symlinkSync(target, join(repo, link));
    const said = run(["adopt"]);
    expect(said).not.toContain("@AGENTS.md");
    expect(said).toContain(`${target} and .gitignore`);
    run(["note", "No deploys on Fridays"]);
    expect(read().match(/precedent:begin|No deploys on Fridays/g)).toEqual([
      "precedent:begin",
      "No deploys on Fridays",
    ]);
    run(["adopt", "--remove"]);
    expect(read()).toBe("Use tabs.\n");
    expect(lstatSync(join(repo, link)).isSymbolicLink()).toBe(true);
  });

  test.each(["../outside.md", ".git/notes.md", "build.sh"])("a link to %s is not followed", (target) => {
    const { attempt, repo } = sandbox();
    writeFile(join(repo, target), "Untouched\n");
    symlinkSync(target, join(repo, "AGENTS.md"));
    expect(attempt(["adopt"]).stderr).toContain("symbolic link");
    expect(readFileSync(join(repo, target), "utf8")).toBe("Untouched\n");
  });
});
