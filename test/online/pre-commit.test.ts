import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/manual.ts";
import { project, writeFile } from "../support/sandbox.ts";
import { forgeTool } from "../support/stand-in-forge.ts";

const printed = (program, ...args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" }).trim();

test("pre-commit installs the hook from this repository's last commit, and it stops a rejected alternative", {
  timeout: 600_000,
}, () => {
  const npm = ["registry", "cache"].map((name) => [`npm_config_${name}`, printed("npm", "config", "get", name)]);
  const { NODE_EXTRA_CA_CERTS } = process.env;
  const box = project({ env: { ...Object.fromEntries(npm), npm_config_prefer_offline: "true", NODE_EXTRA_CA_CERTS } });
  box.decide("Queue jobs in PostgreSQL", { rejected: { Kafka: "Too much to run." } });
  const repos = [{ repo: ROOT, rev: printed("git", "rev-parse", "HEAD"), hooks: [{ id: "check-diff" }] }];
  writeFile(join(box.repo, ".pre-commit-config.yaml"), JSON.stringify({ repos }));
  execFileSync(forgeTool("pre-commit"), ["install", "--install-hooks"], { cwd: box.repo, env: box.env });
  const commit = (text) => {
    writeFile(join(box.repo, "send.ts"), text);
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Send receipts"]);
  };

  commit("insertJob();\n");
  expect(() => commit('import { Kafka } from "kafkajs";\n')).toThrow("send.ts:1 imports kafkajs");
  expect(box.git(["rev-list", "--count", "HEAD"])).toBe("1");
});
