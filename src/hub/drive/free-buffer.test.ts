import { expect, test } from "vitest";
import { freeBuffer } from "./free-buffer.ts";

test("a whole buffer is freed, but not one that other bytes share", () => {
  const [whole, shared] = [Buffer.alloc(65_536, 1), Buffer.alloc(65_536, 1)];

  freeBuffer(whole);
  freeBuffer(shared.subarray(1));

  expect([whole.buffer.byteLength, shared.buffer.byteLength]).toEqual([0, 65_536]);
});
