import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { Home } from "../../core/projects/home.ts";
import { Journal } from "./journal.ts";

test("a run counts as abandoned as soon as it is let go, and for one taker only", () => {
  const home = new Home(scratchFolder());
  const abandoned = () => Journal.abandoned(home, expect.unreachable);
  const journal = Journal.begin(home, { run: "one" });
  expect(abandoned()).toEqual([]);

  journal.release();
  const [taken] = abandoned();

  expect([taken.notes, abandoned()]).toEqual([{ run: "one" }, []]);
  taken.discard();
  expect(abandoned()).toEqual([]);
});
