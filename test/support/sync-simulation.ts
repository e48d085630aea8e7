import { spawn } from "node:child_process";
import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { startHub } from "./hub.ts";
import { replicaOf } from "./replicas.ts";
import { restorableHub } from "./restores.ts";
import { decisionText, EXECUTABLE } from "./sandbox.ts";
import { seeded } from "./seeded.ts";

/** A replica's MCP server, spoken to in bare JSON-RPC so that it can be killed in the middle of a call. */
function serverOf(replica) {
  const child = spawn(process.execPath, [EXECUTABLE, "serve"], {
    cwd: replica.repo,
    env: replica.env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const waiting = new Map();
  const closed = new Promise((resolve) => child.once("close", () => resolve(undefined)));
  child.stdin.on("error", () => {});
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (line.endsWith("}")) waiting.get(JSON.parse(line).id)?.(JSON.parse(line).result);
  });
  const request = (method, params) => {
    const id = waiting.size + 1;
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return Promise.race([new Promise((resolve) => waiting.set(id, resolve)), closed]);
  };
  const ready = request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "simulated", version: "1" },
  });
  const kill = () => Promise.all([child.kill("SIGKILL"), closed]);
  onTestFinished(kill);
  return {
    kill,
    closed,
    /** A reply's text, or nothing if the process died first. */
    call: async (name, input) =>
      (await ready) && (await request("tools/call", { name, arguments: input }))?.content[0].text,
  };
}

/** Each decision that two decisions in force claim to supersede. */
function withTwoSuccessors(texts) {
  const claims = texts
    .filter((text) => /^status: active/m.test(text))
    .flatMap((text) => /^supersedes: '(\d+)'/m.exec(text)?.[1] ?? []);
  return claims.filter((number, index) => claims.indexOf(number) !== index);
}

/**
 * Four replicas write and edit through two hub processes while replies are lost, networks go down and processes of
 * both kinds are killed. Each write carries a word of its own. The seed fixes what each replica does; how they
 * interleave is left to the machine.
 */
export async function simulate({ seed, writes, dialect }) {
  const env = { PRECEDENT_HUB_TOKEN_LIMIT: "0", PRECEDENT_HUB_ADDRESS_LIMIT: "0", PRECEDENT_HUB_LOG_LEVEL: "error" };
  const hub = await startHub({ dialect, env });
  const processes = [hub, await hub.another()];
  const retired = [];
  const replicas = await Promise.all(
    ["ana", "ben", "cy", "dee"].map(async (name) =>
      replicaOf(hub, await hub.member(name), { env: { PRECEDENT_SYNC_SECONDS: "1" } }),
    ),
  );
  const [acknowledged, refused, crashed] = [[], [], []];
  const faults = { lostReplies: 0, offlineSpells: 0, killedReplicas: 0, killedHubs: 0 };
  let hubRestart = Promise.resolve();
  const restartHub = async (index) => {
    faults.killedHubs++;
    retired.push(processes[index]);
    await processes[index].stop("SIGKILL");
    processes[index] = await hub.another();
  };

  const work = async (replica, index) => {
    const [random, network] = [seeded(seed * 100 + index), seeded(seed * 100 + 50 + index)];
    let [server, offlineFor, weather] = [serverOf(replica), 0, undefined];
    replica.proxy.target = () => network.pick(processes).url;
    replica.proxy.fault = (body) => {
      replica.proxy.requests.length = 0;
      if (offlineFor > 0) return offlineFor === 1 ? "down" : "away";
      if (weather === "kill" && body.includes('"call"')) return (text) => server.kill().then(() => text);
      if (weather !== "lose" && network() > 0.02) return undefined;
      faults.lostReplies++;
      return "lose";
    };
    const decisions = () =>
      readdirSync(join(replica.folder, "decisions")).sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
    const recent = () => random.pick(decisions().slice(-12)) ?? "1";

    for (let step = 0; step < writes / replicas.length; step++) {
      const word = `w${index}x${step}z`;
      const [fate, action] = [random(), random()];
      offlineFor = Math.max(0, offlineFor - 1);
      weather = fate < 0.015 ? "lose" : undefined;
      if (fate > 0.98 && offlineFor === 0)
        [offlineFor, faults.offlineSpells] = [3 + Math.floor(random() * 15), faults.offlineSpells + 1];
      if (index === 0 && step % 100 === 10) hubRestart = hubRestart.then(() => restartHub(step % 200 === 10 ? 0 : 1));

      if (action < 0.2) {
        if (editByHand(replica, random, word, decisions())) acknowledged.push(word);
        continue;
      }
      const [name, input] = writeOf(action, word, recent());
      const killer = fate > 0.015 && fate < 0.03 ? setTimeout(server.kill, random() * 60) : undefined;
      if (fate > 0.03 && fate < 0.045) weather = "kill";
      let text = await server.call(name, input);
      if (killer || text === undefined) {
        faults.killedReplicas++;
        await server.closed;
        [server, weather] = [serverOf(replica), undefined];
        // Whenever it died, asking again must make the write once.
        text ??= await server.call(name, input);
      }
      if (/internal|locked/.test(text)) crashed.push(text);
      (/^Error|"status": ?"rejected"/.test(text) ? refused : acknowledged).push(word);
    }
    await server.kill();
    replica.goOnline();
  };

  let isWorking = true;
  const watch = async () => {
    while (isWorking) {
      const decisions = hub.team.database.selectFrom("documents").select("text").where("folder", "=", "decisions");
      const rows = await decisions.where("text", "like", "%supersedes: '%").execute();
      expect(withTwoSuccessors(rows.map(({ text }) => text))).toEqual([]);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  };
  await Promise.all([Promise.all(replicas.map(work)).finally(() => (isWorking = false)), watch()]);
  await hubRestart;
  for (const _round of [1, 2]) await Promise.all(replicas.map((replica) => replica.run("sync")));

  const { live, conflicts } = checkNothingLost(replicas, acknowledged);
  expect(crashed).toEqual([]);
  expect([...processes, ...retired].map(({ output }) => output.stderr).join("")).toBe("");
  expect(await replicas[0].start(["validate"])).toMatchObject({ status: 0 });
  const renumbered = live.join("\n").match(/formerly/g)?.length ?? 0;
  return {
    acknowledged: acknowledged.length,
    refused: refused.length,
    conflicts,
    renumbered,
    ...faults,
  };
}

/** Every replica has the same record, with each acknowledged word once in it or else kept in a conflict. */
function checkNothingLost(replicas, acknowledged) {
  const documents = replicas[0].documents();
  for (const replica of replicas) expect(replica.documents()).toEqual(documents);
  const textsIn = (isWanted) => Object.entries(documents).flatMap(([path, text]) => (isWanted(path) ? text : []));
  const live = textsIn((path) => !path.startsWith("conflicts/"));
  const wordsIn = (text = "") => text.match(/w\dx\d+z/g) ?? [];
  const disputed = Object.keys(documents).filter((path) => /^conflicts\/[^.]+\.md$/.test(path));
  const counts = new Map();
  for (const word of live.flatMap((text) => wordsIn(text))) counts.set(word, (counts.get(word) ?? 0) + 1);
  // Only what the losing side added counts as kept: the rest of its text must still be in the record.
  const kept = new Set(
    disputed.flatMap((path) => {
      const base = wordsIn(documents[path.replace(".md", ".base.md")]);
      return wordsIn(documents[path]).filter((word) => !base.includes(word));
    }),
  );
  expect([...counts].filter(([, count]) => count > 1)).toEqual([]);
  expect(acknowledged.filter((word) => !counts.has(word) && !kept.has(word))).toEqual([]);
  expect(withTwoSuccessors(textsIn((path) => path.startsWith("decisions/")))).toEqual([]);
  return { documents, live, conflicts: disputed.length };
}

/**
 * Three replicas write, go offline and sync while their hub is restored again and again, from any of its backups and
 * onto a clock that is up to a day out. With `losesDatabase`, half the restores are onto an empty database. One thing
 * happens at a time, so the seed fixes the whole run.
 */
export async function simulateRestores({ seed, steps, dialect, losesDatabase }) {
  const random = seeded(seed);
  const hub = await restorableHub(dialect);
  const replicas = await Promise.all(["ana", "ben", "cy"].map(async (name) => hub.replicaOf(await hub.member(name))));
  const [backups, acknowledged, offline] = [[hub.backUp()], [], new Set()];
  /** By name: the decision that each one supersedes, and the number that the hub gave it. */
  const [targets, numbers] = [new Map(), new Map()];
  const nameOf = (path) => /w\dx\d+/.exec(path)?.[0];
  const decisionsOf = (documents) =>
    Object.keys(documents)
      .filter((path) => path.startsWith("decisions/"))
      .sort();
  let restores = 0;

  for (let step = 1; step <= steps; step++) {
    const index = Math.floor(random() * replicas.length);
    const [replica, word, fate] = [replicas[index], `w${index}x${step}z`, random()];
    if (step % 20 === 6) backups.push(hub.backUp());
    if (step % 12 === 0) {
      const [isLost, clockShiftMs] = [losesDatabase && random() < 0.5, Math.round((random() - 0.7) * 86_400_000)];
      await hub.restore(random.pick(backups.slice(-3)), { isLost, clockShiftMs });
      restores++;
    }
    if (fate < 0.12) {
      if (offline.delete(replica)) replica.goOnline();
      else offline.add(replica) && replica.goOffline();
    } else if (fate < 0.22) {
      if (!offline.has(replica)) await replica.sync();
    } else {
      const target = random.pick(decisionsOf(replica.documents()).slice(-5))?.slice("decisions/".length) ?? "1";
      const [name, input] = writeOf(0.2 + random() * 0.7, word, target);
      const { outcome, envelope } = await replica.call(name, input);
      expect(outcome).not.toBe("crashed");
      if (outcome !== "ok" || envelope.status === "rejected") continue;
      acknowledged.push(word);
      // A replica that had no decision yet named the first by its number alone.
      const meant = nameOf(target) ?? nameOf(decisionsOf(replica.documents())[0] ?? "");
      if (input.operation === "supersede") targets.set(nameOf(word), meant);
      if (input.title?.startsWith("Choice") && !offline.has(replica))
        numbers.set(nameOf(word), Number.parseInt(envelope.decision_id, 10));
    }
  }
  for (const replica of replicas) replica.goOnline();
  for (const replica of [...replicas, ...replicas]) await replica.sync();

  const { documents, conflicts } = checkNothingLost(replicas, acknowledged);
  const paths = decisionsOf(documents);
  const numberOf = (path) => Number.parseInt(path.slice("decisions/".length), 10);
  const names = new Map(paths.map((path) => [numberOf(path), nameOf(path)]));
  expect(names.size).toBe(paths.length);
  const linked = (path, field) => names.get(Number(new RegExp(`^${field}: '(\\d+)'`, "m").exec(documents[path])?.[1]));
  for (const path of paths) {
    expect(linked(path, "supersedes"), path).toBe(targets.get(nameOf(path)));
    const successor = linked(path, "superseded_by");
    if (successor) expect(targets.get(successor), path).toBe(nameOf(path));
    // An old link, in a commit message or a chat, stays right as long as the hub knew what it had given out.
    if (!losesDatabase && numbers.has(nameOf(path))) expect(numberOf(path), path).toBe(numbers.get(nameOf(path)));
  }
  expect(hub.errors()).toBe("");
  return { acknowledged: acknowledged.length, links: targets.size, restores, conflicts };
}

function writeOf(action, word, target) {
  const name = word.replace("z", "");
  const decision = { title: `Choice ${name}`, rationale: `It was weighed up at length, as ${word}.` };
  const affected = { affected_decision_id: target.replace(/\.md$/, "") };
  if (action < 0.42) return ["propose_decision", decision];
  if (action < 0.56) return ["propose_decision", { ...decision, ...affected, operation: "supersede" }];
  if (action < 0.68) return ["propose_decision", { rationale: decision.rationale, ...affected, operation: "update" }];
  if (action < 0.8) return ["flag_question", { question: `Who looks after ${word}?` }];
  if (action < 0.95) return ["store_memory", { title: `Finding ${name}`, content: `We found out about ${word}.` }];
  return ["share_context", { slug: name, content: `A brief on ${word}.`, pointer_kind: "brief", summary: name }];
}

/** Returns whether the word was written. */
function editByHand(replica, random, word, decisions) {
  const [kind, old] = [random(), random.pick(decisions.slice(0, -40))];
  const name = word.replace("z", "");
  if (kind < 0.3) replica.write(`context/${name}.md`, `Notes on ${word}.\n`);
  else if (kind < 0.55) {
    const number = String((Number.parseInt(decisions.at(-1), 10) || 0) + 1).padStart(3, "0");
    replica.write(
      `decisions/${number}-by-hand-${name}.md`,
      decisionText(number, `By hand ${name}`, { body: `Typed as ${word}.` }),
    );
  } else if (kind < 0.9 && old) appendFileSync(join(replica.folder, "decisions", old), `\nA remark, ${word}.\n`);
  else {
    rmSync(join(replica.folder, "project.md"), { force: true });
    return false;
  }
  return true;
}
