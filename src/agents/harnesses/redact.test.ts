import { expect, test } from "vitest";
import { redact } from "./redact.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

test.each([
  { password: "hunter22" },
  { dbPassword: "swordfish" },
  { credentials: { value: ["swordfish"] } },
  { mcpServers: { db: { env: { ANY_NAME: "swordfish" } } } },
  { mcp_servers: { db: { http_headers: { "X-Team": "swordfish" } } } },
  { args: ["--api-key", "swordfish"] },
  { command: "db --password=swordfish" },
  { command: "db --token swordfish" },
  { url: "postgres://ana:swordfish@localhost/shop" },
  { note: `use ${TOKEN}` },
  { [TOKEN]: true },
  `Sign in with ${TOKEN}.`,
])("%j loses its secret, and a second pass finds nothing", (given) => {
  const { config, report } = redact(given);
  expect(JSON.stringify({ config, report })).not.toMatch(/hunter22|swordfish|a1B2/);
  expect(report).toHaveLength(1);
  expect(redact(config)).toEqual({ config, report: [] });
});

test("what is no secret stays", () => {
  const config = {
    command: "node -e 'console.log(process.env.HOME)' task-list",
    env: { TOKEN: "$TOKEN", DEBUG: "1" },
    mcpServers: { secrets: { command: "vault" } },
    max_tokens: 40_000,
    permissions: { deny: ["Read(./.env)"] },
  };
  expect(redact(config)).toEqual({ config, report: [] });
});

test("a config past the limits is refused", () => {
  expect(() => redact(JSON.parse(`${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`))).toThrow(/nested/);
  expect(() => redact("x".repeat(600_000))).toThrow(/512 KB/);
});
