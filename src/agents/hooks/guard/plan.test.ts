import { expect, test } from "vitest";
import { mentionsIn } from "./plan.ts";

const UNMISTAKABLE = {
  redis: true,
  graphql: true,
  lodash: false,
  express: false,
  black: false,
  "advisory locks": false,
};

function reading(plan) {
  const lookUp = (words) => {
    const key = words.toLowerCase();
    return key in UNMISTAKABLE ? { key, isUnmistakable: UNMISTAKABLE[key] } : undefined;
  };
  const mentions = mentionsIn(plan, lookUp);
  return mentions.some(({ isSure }) => isSure) ? "uses" : mentions.length > 0 ? "might use" : "passes";
}

test.each([
  "Cache the sessions in Redis.",
  "1. Add a table.\r\n2. Use lodash to group the rows.",
  "We'll add a small Redis cache in front of it.",
  "- [ ] Set up **Redis** and a worker",
  "Run `npm install lodash`.",
  "Serve the API with express.",
  "Build a GraphQL endpoint.",
  "Redis will hold the counters.",
  "Instead of polling, publish the events to Redis.",
  "Don't poll; subscribe through Redis.",
  "Replace the cron job with a Redis-backed queue.",
  "Migrate the sessions from the database to Redis.",
  "Move the existing counters to Redis.",
  "Remove the old cache and use Redis.",
  "Switch to Black.",
  "Use Redis, not the database.",
  "Use Redis so that no request waits.",
  "Use Redis for the queue, and remove the cron job.",
  "Use Redis to replace the cron job.",
  "Store the session in Redis if it is new.",
  "Store the old and new prices in Redis.",
  "Fix the slow page by adding Redis.",
  "Write lodash helpers for it.",
  "Guard it with advisory locks.",
  "## New dependencies\n\n- lodash\n- a logger",
  "Install these:\n- `lodash`",
  "Keep the counters, which every request\nchanges, in Redis.",
  "## Context\n\nIt is slow.\n\n## Steps\n\n1. Add Redis.",
  "```ts\nimport { groupBy } from 'lodash';\n```",
  "## Step 2: Add Redis",
  "Cache: Redis",
  "Add dayjs and lodash to package.json.",
])("%j uses it", (plan) => {
  expect(reading(plan)).toBe("uses");
});

test.each([
  "We will not use Redis.",
  "We won’t be adding Redis or GraphQL.",
  "Keep the sessions in the database, not in Redis.",
  "Use the database instead of Redis.",
  "Use a table rather than publishing to Redis.",
  "No Memcached, Redis or GraphQL.",
  "Do this without introducing Redis.",
  "Do not install or use Redis.",
  "Do not install and use Redis.",
  "Redis was ruled out, so use a table.",
  "Using Redis is not an option.",
  "Adding Redis would be overkill.",
  "Use a table (no Redis needed).",
  "Remove lodash from the bundle.",
  "Replace Redis with a table.",
  "Replace each call to `lodash` with the built-in.",
  "Migrate from Redis to the database.",
  "Move the sessions out of Redis.",
  "Move to the database from Redis.",
  "Stop writing to Redis.",
  "1. List the files that import `lodash`.\n2. Rewrite them.\n3. Run `npm uninstall lodash`.",
  "Compare Redis with the database.",
  "Write a note on why we don't use Redis.",
  "Document the choice of a table over Redis.",
  "Use a table over Redis.",
  "Upgrade Redis to 7.",
  "Fix the leak in the Redis client.",
  "Add a lint rule that bans `lodash`.",
  "The worker currently reads from Redis.",
  "## Alternatives considered\n\n- Store them in Redis.",
  "**Out of scope**\n- Add a GraphQL endpoint",
  "Delete these:\n- the Redis client\n- `lodash`",
  "Show the black list, and express the limit in seconds.",
  "Offer it with express delivery. Add black borders.",
  "Delete src/redis/client.ts.",
  "Redis → PostgreSQL",
  "Upgrade 6 -> 7 in the Redis image.",
  "Replace the client for Redis.",
])("%j passes", (plan) => {
  expect(reading(plan)).toBe("passes");
});

test.each([
  "We could cache it in Redis later.",
  "If it is slow, add Redis.",
  "Should we use Redis?",
  "Add tests for the Redis client.",
  "| Redis | fast | another service |",
  "Die Sitzungen nicht mehr mit Redis speichern.",
  "1. Copy the sessions that are in Redis.\n2. Remove Redis.",
])("%j is in doubt", (plan) => {
  expect(reading(plan)).toBe("might use");
});

test("a plan that is one endless sentence is still read", () => {
  expect(reading(`${"use a b, and Redis ".repeat(50_000)}`)).toBe("uses");
});
