import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ConfigText } from "./config-text.ts";
import { json } from "./json.ts";
import { toml, tomlDocument } from "./toml.ts";

const server = { command: 'C:\\Users\\Test Üser\\it\'s "node"', args: ["serve"], env: { A: "1" } };
const path = ["servers", "ours"];
const plain = (value) => JSON.parse(JSON.stringify(value));

const samples = {
  json: {
    "a comment after the last member": '{\n  "servers": {\n    "other": {"command": "x"} // keep me\n  }\n}\n',
    "comments on lines of their own": '// top\n{\n  /* a */\n  "servers": {\n    "other": 1\n    // "old": 2\n  }\n}',
    "trailing commas": '{\n  "servers": {\n    "other": 1,\n  },\n}\n',
    tabs: '{\n\t"theme": "dark"\n}\n',
    "one line": '{"servers":{"other":1},"big":12345678901234567890}',
    "a key that comes twice": '{\n  "servers": {"a": 1},\n  "servers": {"b": 2}\n}\n',
  },
  toml: {
    "comments and other tables": "# mine\nmodel = \"x\" # why\n\n[servers.other]\ncommand = 'y'\n\n# the end\n",
    "a header inside a string": 'note = """\n[servers.ours]\ncommand = "no"\n"""\n',
    "dotted keys": 'servers.other.command = "y"\n',
    "an inline table": 'servers = { other = { command = "y" } } # all\n',
    "lists of tables": '[[jobs]]\nname = "a"\n[[jobs]]\nname = "b"\n',
  },
};

describe.each([
  ["json", json],
  ["toml", toml],
])("%s", (name, syntax) => {
  const saved = Object.entries(samples[name]).flatMap(([label, text]) => [
    [label, text],
    [`${label}, saved on Windows`, `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ]);

  test.each(saved)("adding and removing a value gives back a file with %s", (_, text) => {
    const added = new ConfigText(syntax, text).set(path, server).text;
    expect(plain(new ConfigText(syntax, added).get(path))).toEqual(server);
    if (text.includes("\r\n")) expect(added).not.toMatch(/[^\r]\n/);
    expect(new ConfigText(syntax, added).remove(path).text).toBe(text);
  });

  test.each(saved)("merging keeps the keys beside the new ones in a file with %s", (_, text) => {
    const config = new ConfigText(syntax, text)
      .set(path, server)
      .merge(path, { command: "z", env: { B: "2" }, on: true });
    expect(plain(config.get(path))).toEqual({ command: "z", args: ["serve"], env: { A: "1", B: "2" }, on: true });
  });

  test("any run of edits leaves the values that the same edits leave in an object", () => {
    const key = fc.constantFrom("a", "b", "c d", "é.'");
    const edit = fc.tuple(fc.tuple(key, key), key, fc.option(fc.oneof(fc.string({ unit: "grapheme" }), fc.nat())));
    const run = fc.property(fc.constantFrom("", ...Object.values(samples[name])), fc.array(edit), (text, edits) => {
      const config = new ConfigText(syntax, text);
      const expected = new Map();
      for (const [table, last, value] of edits) {
        expected.set(JSON.stringify([...table, last]), value ?? undefined);
        if (value === null) config.remove([...table, last]);
        else config.set([...table, last], value);
      }
      for (const [at, value] of expected) expect(config.get(JSON.parse(at))).toBe(value);
      for (const [key, value] of Object.entries(syntax.parse(text))) expect(config.get([key])).toEqual(value);
    });
    fc.assert(run, { seed: 4, numRuns: 150 });
  });
});

test("new JSON is indented like the rest of the file", () => {
  expect(new ConfigText(json, '{\n\t"a": [] // none\n}\n').append(["a"], 1).set(["b"], { c: 1 }).text).toBe(
    '{\n\t"a": [\n\t\t1\n\t], // none\n\t"b": {\n\t\t"c": 1\n\t}\n}\n',
  );
});

test("removing a JSON member keeps the comments around it", () => {
  const text = '{\n  // about a\n  "a": 1, // still a\n  "b": 2\n}';
  expect(new ConfigText(json, text).remove(["a"]).text).toBe('{\n  // about a\n   // still a\n  "b": 2\n}');
  expect(new ConfigText(json, text).remove(["b"]).text).toBe('{\n  // about a\n  "a": 1 // still a\n}');
});

test("removing a TOML table takes its subtables, and leaves the comment above the next one", () => {
  const text = '[s.ours]\na = 1\n\n# theirs\n[s.other]\nb = 2\n\n[s.ours.env]\nc = "3"\n';
  expect(new ConfigText(toml, text).remove(["s", "ours"]).text).toBe("\n# theirs\n[s.other]\nb = 2\n");
});

test("a TOML document holds any text", () => {
  const values = { prose: "One\\n 'two'\nthree\n", quoted: "a '''b'''\n" };
  expect(toml.parse(tomlDocument(values))).toEqual(values);
});

test.each([
  [json, '{\n  "a": 1\n  "b": 2\n}', "comma expected on line 3"],
  [json, "[]", "should hold a JSON object"],
  [json, '{"servers": []}', '"servers" should be an object'],
  [toml, "a = 1\na = 2\n", "on line 2"],
  [toml, 'servers = "none"', '"servers" should be an object'],
])("a file that cannot take the value says why (%#)", (syntax, text, reason) => {
  expect(() => new ConfigText(syntax, text).set(path, server)).toThrow(reason);
});
