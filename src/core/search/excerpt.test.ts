import { expect, test } from "vitest";
import { bestOf, excerpt } from "./excerpt.ts";

const OPTIONS = ["Keep the cron job on the old mail server", "Apache Kafka", "PostgreSQL LISTEN", "改用消息队列"];

test.each([
  [["kafka", "jobs"], 1],
  [["pg"], 2],
  [["消息队列"], 3],
  [["emails", "server"], -1],
  [[], -1],
])("the words %j name option %i", (words, index) => {
  expect(bestOf(OPTIONS, words)).toBe(index);
});

test("a project's alias names an option", () => {
  expect(bestOf(OPTIONS, ["bus"], [["bus", "kafka"]])).toBe(1);
});

test("an excerpt starts at the sentence with the most telling words and keeps to one line", () => {
  const text = `Brokers are common. ${"Nothing to see here.\n".repeat(20)}Kafka needs\nthree brokers. ${"More text. ".repeat(20)}`;

  expect(excerpt(text, ["kafka", "broker"], 60)).toBe("…Kafka needs three brokers. More text. More text. More…");
  expect(excerpt(text, ["absent"], 30)).toBe("Brokers are common. Nothing…");
});

test("an excerpt never splits a character", () => {
  expect(excerpt("😀".repeat(50), [], 10)).toBe("😀😀😀😀…");
});
