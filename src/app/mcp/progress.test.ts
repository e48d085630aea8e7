import { expect, test } from "vitest";
import { risingProgress } from "./progress.ts";

test("progress rises through every stage of a call, in about a hundred steps each", () => {
  const updates = [];
  const report = risingProgress((update) => updates.push(update));
  for (const stage of ["Indexing", "Embedding", "Embedding"])
    for (let done = 0; done <= 1000; done++) report(stage, done, 1000);

  expect(updates.map(({ progress }) => progress)).toEqual(Array.from({ length: 301 }, (_, step) => step * 10));
  expect(updates.at(-1)).toEqual({ progress: 3000, total: 3000, message: "Embedding" });
});
