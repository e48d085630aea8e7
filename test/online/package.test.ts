import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Version } from "@cyclonedx/cyclonedx-library/Spec";
import { JsonStrictValidator } from "@cyclonedx/cyclonedx-library/Validation";
import { expect, test } from "vitest";
import { serve } from "../support/hub.ts";
import { sandbox } from "../support/sandbox.ts";

const ROOT = join(import.meta.dirname, "../..");
// `.ci/run` packs the checkout once, and fetches the newest Node.
const { PRECEDENT_TEST_TARBALL: TARBALL, PRECEDENT_TEST_NEWEST_NODE: NEWEST_NODE } = process.env;

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Gives the folder of the installed package. */
function install(folder) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  execFileSync("npm", ["install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", TARBALL], {
    cwd: folder,
  });
  return join(folder, "node_modules/precedent-mcp");
}

test.each([
  ["this Node", process.execPath],
  ["the newest Node", NEWEST_NODE],
])("installed from the tarball with scripts off, it writes, searches and serves on %s", async (_name, node) => {
  const box = sandbox();
  const folder = join(box.root, "it's installed here");
  const installed = install(folder);
  const env = { ...box.env, PATH: dirname(node) + delimiter + box.env.PATH };
  const precedent = (...args) =>
    execFileSync(join(folder, "node_modules/.bin/precedent"), args, { cwd: box.repo, env, encoding: "utf8" });

  precedent("init", "--demo");
  precedent("note", "Print tickets on thermal paper");

  expect(precedent("check-decision", "Run background jobs through Kafka", "--format", "text")).toContain(
    "Rejected “Kafka”",
  );
  expect(JSON.parse(precedent("search-decisions", "thermal")).results).toMatchObject([{ number: 14 }]);

  // As on Node 22 before 22.12, which cannot require an ES module.
  const { url } = await serve(box, {
    command: [node, "--no-experimental-require-module", join(installed, "dist/precedent.cjs")],
  });
  const metadata = await fetch(`${url}/.well-known/oauth-authorization-server`);
  expect(await metadata.json()).toMatchObject({ token_endpoint: expect.stringContaining(url) });
});

test("every library is either installed where npm sees it, or bundled and listed in a valid SBOM", async () => {
  const folder = join(sandbox().root, "hub");
  const dist = join(install(folder), "dist");
  const sbom = readFileSync(join(dist, "sbom.cdx.json"), "utf8");
  const listed = JSON.parse(sbom).components.map(({ name }) => name);
  const { packages } = readJson(folder, "package-lock.json");

  expect(await new JsonStrictValidator(Version.v1dot6).validate(sbom)).toBeNull();
  for (const name of ["better-auth", "hono", "kysely", "pg", "pino"]) {
    expect(Object.keys(packages)).toContain(`node_modules/${name}`);
    expect(listed).not.toContain(name);
  }
  const mapped = readdirSync(dist)
    .filter((file) => file.endsWith(".map"))
    .flatMap((file) => readJson(dist, file).sources)
    .flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []);
  expect(mapped).toContain("yaml");
  expect(listed).toEqual(expect.arrayContaining([...new Set(mapped), "react", "@vscode/tree-sitter-wasm"]));
  // The SQLite driver's script only looks for the binary that it ships.
  const scripted = Object.keys(packages).filter((path) => packages[path].hasInstallScript);
  expect(scripted).toEqual(["node_modules/@photostructure/sqlite"]);
});

test("a TypeScript program reads and writes the format through the library", () => {
  const folder = join(sandbox().root, "program");
  install(folder);
  writeFileSync(
    join(folder, "program.ts"),
    `import { type Decision, decisionPath, formatDecision, parseDecision } from "precedent-mcp";
     const decision = { number: 1, title: "Use Go", date: "2026-03-15", version: 1, status: "active", confidence: "high",
       files: [], rationale: "It is quick.", rejected: [] } satisfies Decision;
     const read = parseDecision(decisionPath(decision), formatDecision(decision));
     // @ts-expect-error: the types are real, not \`any\`
     read.status = "unheard of";
     console.log(read.title);`,
  );

  execFileSync(join(ROOT, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "program.ts"], {
    cwd: folder,
  });
  expect(execFileSync(process.execPath, ["program.js"], { cwd: folder, encoding: "utf8" })).toBe("Use Go\n");
});
