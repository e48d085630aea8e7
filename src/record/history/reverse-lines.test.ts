import fc from "fast-check";
import { expect, test } from "vitest";
import { reverseLines } from "./reverse-lines.ts";

const reversed = (...texts) => reverseLines(...texts.map((text) => text.split(" ")))?.join(" ");

test.each([
  ["a line changed beside it", "a b", "A b", "A B", "a B"],
  ["a line added after it", "a", "a b", "a b c", "a c"],
  ["a removed line comes back before a later one", "a b", "a", "a c", "a b c"],
  ["a removed line comes back before one that was changed", "a b c", "a c", "a C", "a b C"],
  ["a line added before one that goes back", "a b", "a B", "a c B", "a c b"],
  ["it was taken back by hand", "a b c", "a c", "a b c d", "a b c d"],
  ["its line was rewritten", "a", "a b", "a B", undefined],
  ["a line was put among its lines", "a", "a b c", "a b x c", undefined],
  ["the place of a removed line is gone", "a b c d", "a c d", "x d", undefined],
])("%s", (_, before, after, current, expected) => {
  expect(reversed(before, after, current)).toBe(expected);
});

test("of paragraphs that were put in one by one, any can be taken out and the rest keep their order", () => {
  const paragraphs = (names) => names.flatMap((name) => [name, ""]);
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 8 }), fc.nat(), (places, pick) => {
      const texts = [["title"]];
      for (const [index, place] of places.entries())
        texts.push(texts[index].toSpliced(place % (index + 2), 0, `p${index}`));
      const step = pick % places.length;
      const lines = reverseLines(...[texts[step], texts[step + 1], texts.at(-1)].map(paragraphs));
      expect(lines).toEqual(paragraphs(texts.at(-1).filter((name) => name !== `p${step}`)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
