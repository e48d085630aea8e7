import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { parseInput } from "../../core/tools/arguments.ts";
import { withRelativePaths } from "./relative-paths.ts";
import { TRIGGERS } from "./schema.ts";

test("a path within the checkout becomes relative, and one elsewhere on the machine is refused", () => {
  const folder = realpathSync(scratchFolder());
  const root = join(folder, "shop");
  mkdirSync(join(root, "home"), { recursive: true });
  mkdirSync(join(root, folder.split("/")[1]), { recursive: true });
  symlinkSync(root, join(folder, "link"));
  const stored = (entry) =>
    parseInput(TRIGGERS, withRelativePaths({ files_affected: [entry] }, { root })).files_affected[0];
  const expected = {
    [`${root}/src/**`]: "src/**",
    [`!${root}/src/old`]: "!src/old",
    [`${folder}/link/a.ts`]: "a.ts",
    [`${root}/*.sql`]: "/*.sql",
    [root]: "**",
    "/lib/**": "/lib/**",
    "/home/page.tsx": "home/page.tsx",
    "api:src/**": "api:src/**",
  };
  expect(Object.keys(expected).map(stored)).toEqual(Object.values(expected));
  for (const entry of [`${folder}/shop2/src`, "C:\\shop\\src", "~/shop/src", "/Users/me/shop/src"])
    expect(() => stored(entry), entry).toThrow("from the top of the repository");
  expect(withRelativePaths({ annotations: [{ files_added: [`${root}/db/*`] }, null] }, { root })).toEqual({
    annotations: [{ files_added: ["db/*"] }, null],
  });
});
