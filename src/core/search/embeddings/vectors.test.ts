import { expect, test } from "vitest";
import { Database } from "../../../lib/sqlite.ts";
import { Collection } from "../collection.ts";
import { Vectors } from "./vectors.ts";

/** A model with two meanings, birds and everything else. */
function scriptedModel() {
  const seen = [];
  const embed = (text) => {
    seen.push(text.split(".")[0]);
    return Float32Array.from(/owl|wren/i.test(text) ? [0.5, 0.5, 0.5, -0.5] : [0.5, -0.5, 0.5, 0.5]);
  };
  return { seen, embed };
}

/** Vectors for a collection that now holds these titles, by id. */
function vectorsOf(database, titles) {
  database.run("DELETE FROM items");
  for (const [id, title] of Object.entries(titles))
    database.run("INSERT INTO items VALUES ('notes', ?, ?, '')", Number(id), title);
  return new Vectors(database, "notes", async (title) => ({ title, keys: [], body: "" }));
}

function emptyIndex() {
  const database = new Database(":memory:");
  database.exec(Collection.SCHEMA);
  return database;
}

test("each text is embedded once, however often its file changes", async () => {
  const [database, model] = [emptyIndex(), scriptedModel()];
  await vectorsOf(database, { 1: "Owl", 2: "Spoon" }).update(model, 10);

  const later = vectorsOf(database, { 3: "Owl", 4: "Fork" });
  await later.update(model, 10);

  expect(model.seen).toEqual(["Spoon", "Owl", "Fork"]);
  expect(Object.fromEntries(later.similarities(model.embed("wren")))).toEqual({ 3: 1, 4: 0 });
  expect(database.get("SELECT count(*) AS total FROM vectors").total).toBe(2);
});

test("a call does no more than its share, and the next goes on from there", async () => {
  const model = scriptedModel();
  const vectors = vectorsOf(emptyIndex(), { 1: "A", 2: "B", 3: "C" });

  expect(await vectors.update(model, 2)).toBe(1);
  expect([...vectors.similarities(new Float32Array(4)).keys()].sort()).toEqual([2, 3]);
  expect(await vectors.update(model, 2)).toBe(0);
  expect(vectors.similarities(new Float32Array(4)).size).toBe(3);
});
