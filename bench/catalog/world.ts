import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ADMIN, type Call, type ScratchHub } from "../../scripts/scratch-hub.ts";
import { HitLog, wordsHit } from "../../src/agents/hooks/hit-log.ts";
import { Home } from "../../src/core/projects/home.ts";
import { SCOPES } from "../../src/hub/data/access.ts";
import { labelOf } from "../../src/record/decisions/decision.ts";
import { type Connection, Machine } from "../machine.ts";
import { hubWithTasks } from "../made-up-board.ts";
import { Prose } from "../prose.ts";
import { AGENT } from "./board-inputs.ts";
import { HARNESS, HARNESS_FILES, publishHarness } from "./harness-inputs.ts";
import { madeUpOutline, madeUpRecord, madeUpSources, times } from "./made-up-record.ts";
import type { Scene } from "./scene.ts";
import { person } from "./team-inputs.ts";
import { MAP } from "./workspace-inputs.ts";

export const PROJECT = "bench";

export interface Checkout {
  machine: Machine;
  server: Connection;
}

/** Everything at one size. */
export interface World {
  hub: ScratchHub;
  token: string;
  /** A project with no hub, for the record's tools. */
  alone: Checkout;
  /** A replica of the hub's project, for the hub's tools. */
  linked: Checkout;
  agent: Pick<World, "token" | "linked">;
  /** The scene on the hub. */
  scene: Scene;
}

export async function makeWorld(size: number): Promise<World> {
  const record = madeUpRecord(size);
  const { hub, admin, projectId } = await hubWithTasks(size, record);
  const inProject =
    (call: Call): Call =>
    (tool, input) =>
      call(tool, { project: PROJECT, ...input });
  const call = inProject(admin);
  const tokenOf = async (input: object) => (await call<{ token: string }>("create_token", input)).token;
  await call("add_member", { email: AGENT, name: "Agent", agent: "dev" });
  const agentToken = await tokenOf({ member: AGENT, scope: ["record", "board"] });
  const asAgent = inProject(hub.callerWith(agentToken));
  const next = counters();
  const scene = { size, prose: new Prose(size + 3), call, asAgent, next, fresh: () => `made-up-${next("slug")}` };
  await fillHub(scene);

  const alone = new Machine();
  const folder = alone.init();
  writeFiles(folder, record);
  const time = new Date().toISOString();
  new HitLog(new Home(dirname(dirname(folder))).stateFolder(basename(folder))).add(
    times(size, (index) => ({
      time,
      moment: "prompt",
      outcome: "told",
      ...wordsHit(labelOf(index + 2), ["made", "up"]),
    })),
  );
  writeFiles(alone.repo, madeUpSources(size));
  alone.run(["add", "--all"], { program: "git" });
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  alone.run([...identity, "commit", "--only", "--allow-empty", "-m", "Start\n\nRejected: Redis"], { program: "git" });

  const seat = async (token: string) => {
    const linked = new Machine();
    linked.env.PRECEDENT_SYNC_SECONDS = "0";
    linked.run(["auth", "login", "--server", hub.url, "--with-token"], { input: token });
    linked.run(["attach", projectId]);
    writeFiles(linked.repo, HARNESS_FILES);
    return { token, linked: await serving(linked) };
  };
  const admins = await seat(await tokenOf({ scope: SCOPES }));
  return { hub, scene, alone: await serving(alone), ...admins, agent: await seat(agentToken) };
}

export async function closeWorld({ hub, alone, linked, agent }: World): Promise<void> {
  await Promise.all([alone, linked, agent.linked].map(({ server }) => server.close()));
  await hub.stop();
}

export function counters(): Scene["next"] {
  const counts = new Map<string, number>();
  return (name) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return count;
  };
}

async function fillHub({ size, call, prose, fresh }: Scene): Promise<void> {
  const task = (index: number) => ({ task_id: `BEN-${index + 1}` });
  /** One of these for every so many decisions. */
  const fillings: [number, (index: number) => Promise<unknown>][] = [
    [4, (index) => call("save_file", { path: `folder-${index % 10}/${index}.md`, content: prose.words(300) })],
    [10, (index) => call("assign_task", { ...task(index), user_ids: [ADMIN] })],
    [10, (index) => call("add_task_comment", { ...task(index), body: prose.sentences(2) })],
    [10, (index) => call("report_usage", { ...task(index), tokens_in: 1000 })],
    [40, () => call("add_member", person({ fresh }))],
    [40, () => call("create_sprint", { name: fresh() })],
    [40, () => call("create_mindmap", { name: fresh(), outline: madeUpOutline(prose, 20) })],
    [40, (index) => publishHarness(call, index === 0 ? HARNESS : fresh(), prose.sentences(20))],
  ];
  for (const [every, add] of fillings) for (let index = 0; index < size / every; index++) await add(index);
  await call("create_mindmap", { name: MAP, outline: madeUpOutline(prose, size) });
  await call("attach_file", { task_id: "BEN-7", file: "folder-1/1.md" });
}

async function serving(machine: Machine): Promise<Checkout> {
  return { machine, server: await machine.serve(["--tool-profile", "full"]) };
}

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
