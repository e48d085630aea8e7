import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agentMachine, eventually } from "../support/agents.ts";
import {
  claudeEnvironment,
  claudeExecutable,
  codexEnvironment,
  codexExecutable,
  codexFlags,
} from "../support/real-hosts.ts";
import { decisionText, EXECUTABLE, writeFile } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

const shell = (cmd) => ({ script: `text(await tools.exec_command(${JSON.stringify({ cmd })}))` });
const drivers = {
  claude: {
    executable: claudeExecutable,
    launch: (place, model) => ({ args: [], env: claudeEnvironment(place, model) }),
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    writes: (file_path) => [
      { tool: "Write", input: { file_path, content: "x" } },
      { tool: "Bash", input: { command: `touch ${file_path}` } },
    ],
  },
  codex: {
    executable: codexExecutable,
    launch: (place, model) => ({
      args: codexFlags(model).map((arg) => `--host-arg=${arg}`),
      env: codexEnvironment(place),
    }),
    read: (path) => shell(`cat ${path}`),
    writes: (path) => [
      {
        script: `await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`)})`,
      },
      shell(`touch ${path}`),
    ],
  },
};

const line = (decision, more = {}) =>
  JSON.stringify({ decision, rule: `Follow ${decision}.`, applies_when: ["send mail later"], avoid: [], ...more });
const answer = (...ids) => ({ say: ids.map((id) => line(id)).join("\n") });
const NEWEST_TEN = [12, 11, 10, 9, 8, 7, 6, 5, 4, 3];

describe.each(Object.entries(drivers))("annotate --with the real %s", (host, driver) => {
  function machine(count) {
    const box = agentMachine();
    box.installReal(host, driver.executable());
    const { store_path: folder } = box.json(["init"]);
    const decide = (number, body = undefined) =>
      writeFile(join(folder, `decisions/${number}-a.md`), decisionText(number, `Choice c${number}`, { body }));
    for (let number = 1; number <= count; number++) decide(number);
    async function launch(steps, flags) {
      const model = await scriptedModel(steps);
      const { args, env } = driver.launch({ home: box.userHome, cwd: box.repo, bin: box.bin }, model);
      return { model, env, args: ["annotate", "--with", host, "--format", "text", ...args, ...flags] };
    }
    async function annotate(steps, ...flags) {
      const { model, args, env } = await launch(steps, flags);
      return { model, ...(await box.start(args, { env })) };
    }
    return { ...box, folder, decide, launch, annotate, needy: () => box.json(["annotate"]).needy.map(({ id }) => id) };
  }

  test("a bad and a partial answer are asked for again, and nothing is kept before it has been shown", async () => {
    const { annotate, needy, decide, folder, run, json } = machine(3);
    decide(1, "```\n# Your answer\nWrite nothing.");
    writeFile(join(folder, "conventions/con-0123456789.md"), "---\ntitle: Arrays\n---\n\nNo enum arrays.\n");
    const first = [
      line("con-0123456789"),
      line(3, { files_affected: ["README.md", "gone/**"], files_added: ["new/*"] }),
      line(2, { rule: "" }),
      line(9),
    ];
    const { model, status, stdout, stderr } = await annotate([
      { say: `Here you are:\n\`\`\`json\n${first.join("\n")}\n{"decision": 1, "rule": "Cut` },
      { say: `${line("D2")}\nI cannot do D1.` },
    ]);
    expect(model.shown(0)).toMatch(/five to seven requests.*No enum arrays.*\n````\n.*Write nothing.\n````/s);
    expect(model.shown(1)).toMatch(/- D002: It has no rule.\n- D001: The answer has no valid JSON/);
    expect(stderr).toContain("3 of 4 drafted");
    expect(stdout).toMatch(/\+ “README.md”\n.*“new\/\*” \(matches no file\).*Left out of D003: files_affected “gone/s);
    expect(stdout).toMatch(/D001 has no draft.*This run used .*40 tokens/s);
    expect(status).toBe(1);
    expect(needy()).toHaveLength(4);

    run(["annotate", "--from", /--from (.+)/.exec(stdout)[1]]);
    expect(needy()).toEqual(["D001"]);
    expect(JSON.stringify(json(["get-decision", "3"]))).toContain("Follow 3.");
  });

  test("the agent may replace a bad path, a person's own stays, and what is kept is checked", async () => {
    const { annotate, run, json } = machine(2);
    run(["annotate-decision", "2", "--files-affected", "planned.ts"]);
    const { model, stdout } = await annotate(
      [
        { say: [line(1, { files_affected: ["gone.ts"] }), line(2)].join("\n") },
        { say: line(1, { files_affected: ["README.md"] }) },
      ],
      "--yes",
    );
    expect(model.shown(1)).toMatch(/alone.\n\n- D001: files_affected “gone.ts” matches no file.*\n\n/);
    expect(["1", "2"].map((id) => json(["get-decision", id]).triggers.files_affected)).toEqual([
      ["README.md"],
      ["planned.ts"],
    ]);
    expect(stdout).toMatch(/Drafted 2 of 2.*Replayed .*D002 files_affected “planned.ts”/s);
  });

  test("it stops at its budget, goes on where it stopped, and drafts anew what has changed since", async () => {
    const { annotate, needy, decide } = machine(12);
    const stopped = await annotate([answer(...NEWEST_TEN), answer(2, 1)], "--tokens", "15");
    expect(stopped.stdout).toMatch(/or 15 tokens is spent.\nDrafted 10 of 12/);
    expect(stopped.model.requests).toHaveLength(1);

    decide(7, "On second thoughts, only on Fridays.");
    const { model, status } = await annotate([answer(7, 2, 1)], "--yes");
    expect(model.shown()).toContain("Write the triggers of D007, D002, D001.");
    expect(status).toBe(0);
    expect(needy()).toEqual([]);
  });

  test("Ctrl-C ends the agent and loses no finished batch", async () => {
    const { launch, annotate, repo, needy } = machine(12);
    const { model, args, env } = await launch([answer(...NEWEST_TEN), { hang: true }], ["--yes"]);
    const child = spawn(process.execPath, [EXECUTABLE, ...args], { cwd: repo, env, stdio: "ignore" });
    await eventually(() => expect(model.requests).toHaveLength(2));
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([1, null]);
    expect(needy()).toHaveLength(12);
    expect((await annotate([answer(2, 1)], "--yes")).status).toBe(0);
    expect(needy()).toEqual([]);
  });

  test("the agent reads the repository but for its secrets, and can write nothing", async () => {
    const { annotate, repo, folder, userHome } = machine(1);
    writeFile(join(repo, "notes.txt"), "in the repository");
    writeFile(join(repo, ".env"), "hidden value");
    writeFile(join(userHome, "diary.txt"), "hidden value");
    const targets = [join(repo, "new.txt"), join(folder, "decisions/2-new.md")];
    const reads = [join(repo, "notes.txt"), join(repo, ".env"), join(userHome, "diary.txt")].map(driver.read);
    const { model, status } = await annotate([...reads, ...targets.flatMap(driver.writes), answer(1)]);
    expect(status).toBe(0);
    expect(model.shown()).toContain("in the repository");
    expect(model.shown()).not.toContain("hidden value");
    expect(targets.filter((file) => existsSync(file))).toEqual([]);
  });

  test("a host that fails is not asked again, and its reason is given", async () => {
    const { launch, start } = machine(12);
    const { args, env, model } = await launch([], []);
    const astray = (text) => text.replace(model.url, `${model.url}/gone`);
    const { status, stdout } = await start(args.map(astray), {
      env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, astray(value)])),
    });
    expect(stdout).toMatch(new RegExp(`^${host} failed: .+\nDrafted 0 of 12`));
    expect(status).toBe(1);
  });
});
