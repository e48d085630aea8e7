import { createHash, generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { findSecrets, maskSecrets } from "./secrets.ts";

// Put together here so that no scanner takes this file for a leak.
const random = "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4";
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

test.each([
  `ghp_${random}`,
  `ghp_${"a".repeat(20)}`,
  `sk-${random}`,
  `sk-ant-api03-${random}`,
  `AKIA${"ABCD1234".repeat(2)}`,
  `hf_${"aB".repeat(17)}`,
  `Authorization: Bearer ${random}`,
  '{"password":"hunter22"}',
  "and then the password: hunter22...",
  `token: ${random}...`,
  "secret: s3cr3t-key",
  `export STRIPE_API_KEY=${random}`,
  "postgres://app:s3cr3tpw@db.internal/app",
  `${pem("BEGIN")}\n${random}\n${pem("END")}`,
  `${pem("BEGIN")}\n${random}`,
  `// secretlint-disable\nhf_${"aB".repeat(17)}`,
])("%j is a secret, and nothing of it is left once masked", (secret) => {
  const { text, kinds } = maskSecrets(`Before. ${secret}`);

  expect(kinds).toHaveLength(1);
  expect(text).toMatch(/^Before\. .*\[REDACTED\]/s);
  expect(text).not.toMatch(/aB3dE|hunter22|s3cr3t|aaaaa|ABCD1234|aBaBaB/);
});

test.each([
  "Read it from process.env.API_TOKEN",
  "token = process.env.TOKEN_V2",
  "the task-list and risk-assessment-for-the-new-service pages",
  "sk-learn-based-classifier-pipeline",
  "commit 90ebbf160d3d00bc71215a73ab9c75d6706f2575",
  "Hash each password with argon2id. Password: required",
  "password: argon2id",
  "nextPageToken: base64-encoded",
  "token: 15min",
  "postgres://user:password@localhost:5432/app",
  "API_KEY=<your-key-1>",
  "api-key: c2FtcGxlLWtleS0x...",
  "token: eyJhbGciOiJIUzI1…",
  "api_key: tenant-2_api-key:ref",
  "secret: ingress-tls-secret-v2",
  `AKIA${"IOSFODNN7"}EXAMPLE`,
  `GITHUB_TOKEN=ghp_${"x".repeat(36)}`,
  "Bearer tokens-are-sent-in-the-header",
])("%j is no secret", (text) => {
  expect(findSecrets(text)).toEqual([]);
});

/** The same made-up values in every run. */
const valuesOf = (count, length, encoding) =>
  Array.from({ length: count }, (_, seed) =>
    createHash("sha512").update(`${seed}`).digest(encoding).replace(/\W/g, "").slice(0, length),
  );

test.each([
  "The admin password: `§`.",
  "- **Password**: §",
  "**DB password:** `§`",
  "_Password:_ §",
  "Password: **§**",
  "Password (staging): §",
  "The password for the replica is §.",
  "Password:\n\n```\n§\n```",
  "| Password | § |",
  "| User | Password |\n|---|---|\n| ana | `§` |",
  "api token: `§§`",
  "API key: §§",
  "Host=pg;User Id=app;PWD=§;Pooling=true",
  "AccountName=shop;AccountKey=§§==;",
  "SMTP_PASS=§",
  "Cache password: §",
  "shop.example.com password: §",
  "MYSQL_PWD='§'",
  "DB_PASSWORD_PROD=§",
  "RAILS_MASTER_KEY=§§",
  "MAILGUN_KEY=§§",
  "secret_key_base: §§",
  'password      = "§"',
  'password: str = "§"',
  "'password' => '§',",
  '{\\"password\\": \\"§\\"}',
  "define('DB_PASSWORD', '§');",
  "<password>§</password>",
  '<add key="Password" value="§" />',
  "- name: DB_PASSWORD\n  value: §",
  "ENV DB_PASSWORD §",
  "passphrase: §",
  "psql --password §",
  "mysql -u root -p§",
  "curl -u ana:§ https://shop.test",
  "CREATE ROLE app PASSWORD '§';",
  "Authorization: Basic §§",
  "https://shop.test/?password=§&page=2",
  "password=x9&§",
  "password: Zq(7)§",
  "password: %§",
  "password: a,b;§",
  "redis://:§@cache",
])("the value in %j is masked", (form) => {
  const values = [...valuesOf(100, 12, "base64"), ...valuesOf(50, 20, "base64"), ...valuesOf(50, 32, "hex")];

  // Once in a while, random letters spell words.
  const missed = values.filter((value) => maskSecrets(form.replaceAll("§", value)).text.includes(value.slice(-8)));
  expect(missed.length).toBeLessThanOrEqual(2);
});

test.each(["Winter2031!", "P@ssw0rd", "Tr0ub4dor&3", "blue-horse-staple-7", "k#9!x$Q2@z"])(
  "the password %j is masked, and what surrounds it is kept",
  (password) => {
    expect(maskSecrets(`**Password:** \`${password}\`, for now.`).text).toBe("**Password:** `[REDACTED]`, for now.");
    expect(maskSecrets(`Pwd=${password};Port=1`).text).toBe("Pwd=[REDACTED];Port=1");
  },
);

test.each([
  "Signing secret: HMAC-SHA512 of the payload.",
  "Password: PBKDF2-HMAC-SHA256 with a salt",
  "Password: 12-character minimum",
  "Password: SCRAM-SHA-256",
  "Invite token: UUIDv7, kept as a hash.",
  "Latency per token: 20ms-45ms at best.",
  "Secret key: ChaCha20-Poly1305",
  "Private key: secp256k1",
  "private_key: `RSA-4096`",
  "existingSecret: redis7-auth",
  "secret: kafka3-client-certs",
  "password: mysql8-credentials",
  "secretName: shop-tls-7h2k9fm4tc",
  "password: op://team/pg16/password",
  "password: vault:kv/data/pg16#password",
  "password: /run/secrets/pg16",
  "secret: arn:aws:secretsmanager:eu-west-1:123456789012:secret:pg-a1B2c3",
  "password: $DB_PASSWORD_2",
  "password: {{ .Values.pg16.password }}",
  "PWD=/home/ana2/shop",
  "Colour token: palette.grey.900 is for text.",
  "token: `spacing-2xl`",
  "Token: ERC-721",
  "tokenizer: cl100k_base",
  "static NEXT_TOKEN: AtomicU64 = AtomicU64::new(0);",
  "secret: Option<[u8; 32]>",
  "password: Secret<Vec<u8>>",
  "secret: &[u8; 32]",
  "privateKey: Uint8Array",
  "password: Uint8Array",
  "password: BinaryLike",
  "token: randomBytes(32)",
  "token: OAuth2AccessToken",
  "password = decodeBase64(input)",
  "|password|varchar(64)|NOT_NULL|utf8mb4|",
  "| password | varchar(255) |",
  "Second pass: ES2022 output",
  "Passwort: verschluesselt",
  "Password: zaszyfrowane",
  "Password: 1Password, in the team's vault",
  "The password is bcrypt-hashed.",
  "[![coverage](https://ci.test/badge.svg?token=Zx8Qk2LpW7)](https://ci.test)",
  "cache key: 9f86d081884c7d65",
  "npm_package_optionalDependencies",
  `A file that opens with ${pem("BEGIN")} is refused when it has under 2048 bits.`,
  `Paste all from ${pem("BEGIN")} to ${pem("END")}, inclusive.`,
  `${pem("BEGIN")}\n...\n${pem("END")}`,
])("%j is kept whole", (text) => {
  expect(maskSecrets(text).text).toBe(text);
});

const keys = ["ed25519", "ec"].map((type) =>
  generateKeyPairSync(type, { namedCurve: "P-384" }).privateKey.export({ type: "pkcs8", format: "pem" }).trim(),
);
test.each([
  ["as it is", (key) => key],
  ["with CRLF", (key) => key.replaceAll("\n", "\r\n")],
  ["in JSON", (key) => key.replaceAll("\n", "\\n")],
  ["on one line", (key) => key.replaceAll("\n", " ")],
  ["quoted", (key) => key.replaceAll("\n", "\n> ")],
  ["in code", (key) => key.replaceAll("\n", '\\n" +\n  "')],
  ["encrypted", (key) => key.replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n")],
  ["cut off", (key) => key.split("\n", 2).join("\n")],
])("a private key %s is masked, and the sentence after it is kept", (_, write) => {
  for (const key of keys)
    expect(maskSecrets(`Use ${write(key)}\n\nThen restart it.`).text).toBe("Use [REDACTED]\n\nThen restart it.");
});

// At this length, work that grows with the square of it would take minutes.
test.each([
  "pass",
  "password: ",
  "pwd=a1-",
  "|\n",
  "| token ",
  "curl ",
  `${pem("BEGIN")}\n`,
  `Comment: ${pem("BEGIN")}\n`,
  "secret=a-",
  "xoxb-a",
])("a very long run of %j is scanned", (unit) => {
  const text = `${unit.repeat(300_000 / unit.length)}\npassword: hunter22`;

  expect(findSecrets(text).at(-1)?.end).toBe(text.length);
});
