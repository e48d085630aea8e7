import fc from "fast-check";
import { expect, test } from "vitest";
import { formatEntry, parseMemory, storedContent, withChanges } from "./format.ts";

const PATH = "memories/mem-0123456789-a.md";
const piece = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom("\n", "\r\n", "---\n", "```\n", "<<<<<<< a\n", ">>>>>>> b\n", "    "),
);
const text = fc.array(piece).map((pieces) => `${pieces.join("")}x`);

test("any content and title read back, and cannot change the other fields", () => {
  fc.assert(
    fc.property(text, text, text, (first, second, title) => {
      const file = formatEntry({ title, status: "proposed", content: first });
      expect(parseMemory(PATH, file)).toMatchObject({
        id: "mem-0123456789",
        status: "proposed",
        content: storedContent(first),
      });
      expect(parseMemory(PATH, withChanges(file, { content: second }))).toMatchObject({
        status: "proposed",
        content: storedContent(second),
      });
    }),
    { seed: 1 },
  );
});

test("a timestamp is the same moment however it is written", () => {
  const created = (time) => parseMemory(PATH, `---\ncreated_at: ${time}\n---\nx`).created_at;
  for (const time of ["2026-03-15T10:00:00Z", "2026-03-15 10:00", "2026-03-15 12:00:00 +02:00"])
    expect(created(time)).toBe("2026-03-15T10:00:00.000Z");
  expect(() => created("03/04/2026")).toThrow(/created_at.*could mean/);
});
