import { expect, test } from "vitest";
import { readTime } from "./times.ts";

test.each([
  "2026-03-15T10:30:00Z",
  "2026-03-15 10:30",
  "2026-03-15 10:30:00 UTC",
  "2026-03-15 12:30:00+02",
  "2026-03-15T07:00:00.000-0330",
])("%s keeps its time of day", (text) => expect(readTime(text)).toEqual({ time: "2026-03-15T10:30:00.000Z" }));
