import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { FileLock } from "./lock.ts";

test("a lock whose file was deleted since its last use still keeps others out", async () => {
  const file = join(scratchFolder(), "locks", "record.lock");
  const [server, command] = [new FileLock(file), new FileLock(file)];
  onTestFinished(() => [server, command].forEach((lock) => void lock.close()));
  await server.hold(() => {});
  rmSync(file);

  expect(await server.hold(() => command.tryTake())).toBe(false);
  expect(command.tryTake()).toBe(true);
});
