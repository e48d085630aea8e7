import { expect, test } from "vitest";
import { unchosenOptions } from "./options.ts";

const unchosen = (options, decision, { title = "A choice", rationale = "It fits." } = {}) =>
  unchosenOptions(options, { decision, title, rationale });

test.each([
  [["Kafka", "PostgreSQL"], "Use Postgres instead of Kafka", ["Kafka"]],
  [["MySQL", "PostgreSQL"], "Move from MySQL to PostgreSQL", ["MySQL"]],
  [["Moment", "Luxon"], "Replace Moment with Luxon", ["Moment"]],
  [["Redis", "Redis Streams", "Redis pub/sub"], "We will use Redis Streams.", ["Redis", "Redis pub/sub"]],
  [["Option A: polling", "Option B: webhooks"], "Option B", ["polling"]],
  [["S3", "CloudFront", "NFS"], "S3 behind CloudFront", ["NFS"]],
  [["Use Kafka", "Use RabbitMQ"], "Use a table as the queue", ["Use Kafka", "Use RabbitMQ"]],
  [["GraphQL"], "Do not adopt GraphQL", ["GraphQL"]],
  [["Do nothing", "No cache", "Redis"], "No cache", ["Do nothing", "Redis"]],
  [["JSON over HTTP", "gRPC"], "JSON over HTTP", ["gRPC"]],
  [["REST", "gRPC"], "Instead of REST, use gRPC", ["REST"]],
  [["REST", "gRPC"], "gRPC. REST is too chatty.", ["REST"]],
])("of %j, %j leaves %j", (options, decision, names) => {
  expect(unchosen(options, decision).map(({ name }) => name)).toEqual(names);
});

test("a reason comes from the option or the rationale, and is never made up", () => {
  const rationale = "We run one database. SQS ties us to one cloud.";
  expect(unchosen(["Kafka (a cluster to run)", "SQS", "NATS"], "A table", { rationale })).toEqual([
    { name: "Kafka", reason: "a cluster to run" },
    { name: "SQS", reason: "SQS ties us to one cloud." },
    { name: "NATS", reason: "Considered and not chosen." },
  ]);
});
