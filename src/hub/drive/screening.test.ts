import { expect, test } from "vitest";
import { CHUNK_BYTES } from "./blobs.ts";
import { screened } from "./screening.ts";

const TOKEN = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
const KEY = `-----BEGIN RSA PRIVATE KEY-----\n${"MIIEowIBAAKCAQEAu1SU1LfVLPHCozMxH2Mo\n".repeat(90)}`;
const OVERLAP_START = CHUNK_BYTES - 32 * 1024;

/** What is passed on of a file that has `middle` at this byte, and why no more was. */
async function sent(at, middle, start = "") {
  const bytes = Buffer.from(`${start.padEnd(at - 1, "a line.\n")} ${middle} ${"Größe\n".repeat(10_000)}`);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 4096) }, (_, n) => bytes.subarray(n * 4096, ++n * 4096));
  const passed = [];
  try {
    for await (const piece of screened("build.log", pieces)) passed.push(Buffer.from(piece));
    return { isWhole: Buffer.concat(passed).equals(bytes) };
  } catch (error) {
    return { reason: error.message, passedBytes: Buffer.concat(passed).length };
  }
}

test.each([8, OVERLAP_START - 8, OVERLAP_START + 8, CHUNK_BYTES - 1000, CHUNK_BYTES - 8, 2 * CHUNK_BYTES])(
  "a secret at byte %i is refused by its line, before any of it is passed on",
  async (at) => {
    for (const secret of [TOKEN, KEY]) {
      const { reason, passedBytes } = await sent(at, secret);
      expect(reason).toContain(`Line ${at / 8} of “build.log”`);
      expect(passedBytes).toBeLessThanOrEqual(at);
    }
  },
);

test.each(["a line.\r", "a line\r\n"])("lines such as %j are counted", async (line) => {
  // The first byte puts a CRLF across each cut.
  const { reason } = await sent(2 * CHUNK_BYTES + 4, TOKEN, ` ${line.repeat(CHUNK_BYTES / 4)}`);
  expect(reason).toContain(`Line ${CHUNK_BYTES / 4 + 1} of`);
});

test("harmless text is not taken for a secret where a window cuts it", async () => {
  expect(await sent(OVERLAP_START - 2, "task-aB3dE5gH7jK9aB3dE5gH7jK9")).toEqual({ isWhole: true });
  expect(await sent(CHUNK_BYTES - 17, "password=read2vault(name)")).toEqual({ isWhole: true });
});

test("a file that is no text passes as it is", async () => {
  expect(await sent(CHUNK_BYTES + 8000, TOKEN, "\0")).toEqual({ isWhole: true });
});
