import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import loadWabt from "wabt";
import { Kernels } from "./kernels.ts";

test("kernels.json is kernels.wat assembled", async () => {
  const source = readFileSync(new URL("kernels.wat", import.meta.url), "utf8");
  const module = (await loadWabt()).parseWat("kernels.wat", source);
  module.validate();
  const base64 = Buffer.from(module.toBinary({}).buffer).toString("base64");

  await expect(`${JSON.stringify({ base64 }, null, 2)}\n`).toMatchFileSnapshot("kernels.json");
});

test.each([
  ["mixed values", (at) => Math.sin(at * at)],
  ["the largest sums", () => 1],
  ["zeros", () => 0],
])("a product of %s agrees with plain arithmetic", (_, valueAt) => {
  const [rows, columns] = [8, 1536];
  const kernels = new Kernels(2 ** 20);
  const matrix = (seed) => {
    const values = kernels.floats(rows * columns);
    values.set(values.map((_, at) => valueAt(at + seed)));
    return {
      values,
      packed: kernels.quantise({ values, rows, columns, stride: columns }, kernels.quantised(rows, columns)),
    };
  };
  const [a, b, bias, out] = [matrix(0), matrix(77), kernels.floats(rows), kernels.floats(rows * rows)];
  bias.set([1, 2, 3, 4, 5, 6, 7, 8]);

  kernels.multiply(a.packed, b.packed, bias, out);

  out.forEach((value, at) => {
    const [i, j] = [Math.floor(at / rows), at % rows];
    let sum = bias[j];
    for (let k = 0; k < columns; k++) sum += a.values[i * columns + k] * b.values[j * columns + k];
    expect(value).toBeCloseTo(sum, 1);
  });
});

test("GELU has its known values, far out too", () => {
  const kernels = new Kernels(2 ** 16);
  const values = kernels.floats(8);
  values.set([-1000, -2, -1, 0, 0.5, 1, 2, 1000]);

  kernels.gelu(values);

  [0, -0.0455, -0.15866, 0, 0.34573, 0.84134, 1.9545, 1000].forEach((expected, at) => {
    expect(values[at]).toBeCloseTo(expected, 4);
  });
});
