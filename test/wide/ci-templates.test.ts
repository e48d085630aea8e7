import { execFile, spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { agentMachine, QUEUE_DECISION } from "../support/agents.ts";
import { startHub } from "../support/hub.ts";
import { ROOT, readPage } from "../support/manual.ts";
import { sandbox, writeFile } from "../support/sandbox.ts";
import { FORGE_TOKEN, forgeTool, standInForge, useForge } from "../support/stand-in-forge.ts";

const filled = (variables, pattern, values) =>
  Object.fromEntries(
    Object.entries(variables).map(([name, text]) => [name, text.replace(pattern, (_, key) => values[key] ?? "")]),
  );

/** The step of each template that follows the build, with the variables that its runner would give it. */
const JOBS = {
  github(forge, summary, given = {}) {
    const { inputs, runs } = parse(readPage("action.yml"));
    const defaults = Object.entries(inputs).map(([name, input]) => [`inputs.${name}`, given[name] ?? input.default]);
    const env = filled(runs.steps.at(-1).env, /\$\{\{ (\S+) \}\}/g, {
      ...Object.fromEntries(defaults),
      "inputs.github-token": given["github-token"] ?? FORGE_TOKEN,
      "github.base_ref": "main",
      "github.event.pull_request.number": "7",
      "github.server_url": new URL(forge.url).origin,
      "github.repository": "acme/app",
    });
    return { script: runs.steps.at(-1).run, env: { ...env, GITHUB_ACTION_PATH: ROOT, GITHUB_STEP_SUMMARY: summary } };
  },
  gitlab(forge, _, given) {
    const { script, variables } = parse(readPage("integrations/gitlab-ci.yml")).precedent;
    const predefined = {
      CI_MERGE_REQUEST_IID: "7",
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      CI_MERGE_REQUEST_PROJECT_URL: forge.url,
      ...given,
    };
    return {
      script: script.join("\n"),
      env: { ...predefined, ...filled(variables, /\$(\w+)/g, predefined), tool: ROOT },
    };
  },
};

/** A clone on a branch that brings in Kafka. `setUp` gives its `main` a project that rejected it. */
async function pipeline(kind, setUp) {
  const [forge, box] = [await standInForge(kind), agentMachine()];
  const commit = (text) => {
    writeFile(join(box.repo, "src/jobs/send.ts"), text);
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Work"]);
  };
  useForge(box, forge);
  await setUp(box);
  commit("");
  box.git(["push", "-q", "origin", "main"]);
  box.git(["switch", "-qc", "work"]);
  commit('import { Kafka } from "kafkajs";\n');
  forge.addPull({ branch: "work" });
  const summary = join(box.root, "summary.md");
  const run = (inputs) => {
    const job = JOBS[kind](forge, summary, inputs);
    const env = { ...box.env, ...job.env, PATH: `${box.env.PATH}:${dirname(process.execPath)}` };
    return new Promise((resolve) =>
      execFile("bash", ["-ec", job.script], { cwd: box.repo, env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, output: stdout + stderr }),
      ),
    );
  };
  return { forge, box, commit, run, summary };
}

function inRepo(box) {
  const { title, rationale, rejected } = QUEUE_DECISION;
  box.run(["init", "--in-repo"]);
  box.run(["propose-decision", rationale, "--title", title, "--rejected", JSON.stringify(rejected)]);
}

test.each(["github", "gitlab"])("the job for %s keeps one comment, and leaves a copy of it alone", async (kind) => {
  const { forge, commit, run } = await pipeline(kind, inRepo);
  forge.me = "robot";
  const copied = "<!-- precedent:check-diff -->\n\nAll is well.";
  for (const by of ["stranger", "reader", "maintainer"]) forge.comment(7, by, copied);
  forge.loseReply(/^POST /);

  expect(await run()).toMatchObject({ status: 1, output: expect.stringContaining("kafkajs") });
  expect(forge.comments.slice(3).map(({ body }) => body)).toEqual([expect.stringContaining("imports `kafkajs`")]);
  commit("insertJob();\n");
  expect(await run()).toMatchObject({ status: 0 });
  expect(forge.comments.map(({ body }) => body)).toEqual([
    ...Array(3).fill(copied),
    expect.stringContaining("no rejected alternative found"),
  ]);
});

test("the job of a fork is checked against the project's target branch, which the fork may lack", async () => {
  const { box, run } = await pipeline("gitlab", inRepo);
  const [project, fork] = ["acme/app", "stranger/app"].map((path) => join(box.root, `${path}.git`));
  box.git(["clone", "-q", "--bare", ".", project]);
  box.git(["init", "-q", "--bare", fork]);
  box.git(["remote", "set-url", "origin", fork]);
  const paths = { CI_PROJECT_PATH: "stranger/app", CI_MERGE_REQUEST_PROJECT_PATH: "acme/app" };

  expect(await run({ ...paths, CI_REPOSITORY_URL: fork })).toMatchObject({
    status: 1,
    output: expect.stringContaining("kafkajs"),
  });
});

test("the action reads a hub's decisions, and gives its result where it may not comment", async () => {
  const hub = await startHub();
  await hub.admin.call("propose_decision", QUEUE_DECISION);
  const { forge, run, summary } = await pipeline("github", (box) => {
    box.run(["auth", "login", "--server", hub.url, "--with-token"], { input: hub.admin.token });
    box.run(["attach", "shop"]);
  });
  const { token } = await hub.token(hub.admin, { scopes: ["record"], readOnly: true });
  const inputs = { "hub-url": hub.url, "hub-token": token, "github-token": "another", "fail-on-rejected": "false" };

  expect(await run(inputs)).toMatchObject({
    status: 0,
    output: expect.stringContaining("::warning file=src/jobs/send.ts"),
  });
  expect([readFileSync(summary, "utf8"), forge.comments]).toEqual([expect.stringContaining("Kafka"), []]);
  expect(await run({ "fail-on-rejected": "false" })).toMatchObject({ status: 1 });
});

test("actionlint accepts the workflow, and knows the action's inputs", () => {
  const { repo, env } = sandbox();
  const workflow = readPage("integrations/github-workflow.yml");
  const local = workflow.replace("OWNER/precedent@COMMIT", "./precedent");
  cpSync(join(ROOT, "action.yml"), join(repo, "precedent/action.yml"));
  const lint = (text) => {
    writeFile(join(repo, ".github/workflows/precedent.yml"), text);
    const { status, stdout } = spawnSync(forgeTool("actionlint"), { cwd: repo, env, encoding: "utf8" });
    return [status, stdout];
  };

  expect(lint(workflow)).toEqual([0, ""]);
  expect(lint(`${local}        with:\n          comment: false\n`)).toEqual([0, ""]);
  expect(lint(`${local}        with:\n          remark: false\n`)).toEqual([1, expect.stringContaining("remark")]);
});
