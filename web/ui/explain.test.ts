import { expect, test } from "vitest";
import { explain } from "./explain.ts";

const labelOf = (name) => ({ content: "The rule", due_date: "Due" })[name];

test.each([
  ["ends_at is before starts_at.", "End date is before start date."],
  ["content must not be blank.", "“The rule” must not be blank."],
  ['due_date must be a day, not "some_day".', '“Due” must be a day, not "some_day".'],
  ["files_affected.3 may have at most 9 characters.", "Files affected may have at most 9 characters."],
  ["There is no src/my_file or my_file.ts.", "There is no src/my_file or my_file.ts."],
])("%s", (message, shown) => {
  expect(explain({ code: "invalid_argument", message }, labelOf)).toBe(shown);
});

test("a member's name stays as it is, and advice on calls is left out", () => {
  const error = { code: "conflict", message: "build_bot is working on it.", guidance: "Call list_tasks." };
  expect(explain(error)).toBe("build_bot is working on it.");
});

test("a text to copy is shown without its fence, whatever words it has", () => {
  const error = { message: "Nothing was written.", guidance: "Add this:\n````\nSet ```max_jobs```.\n````" };
  expect(explain(error)).toBe("Nothing was written. Add this:\n\nSet ```max_jobs```.");
});
