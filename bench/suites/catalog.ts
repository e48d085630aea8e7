import type { Call } from "../../scripts/scratch-hub.ts";
import { loadTools } from "../../src/app/catalog/catalog.ts";
import { isForModels, type Tool } from "../../src/core/tools/tool.ts";
import { messageOf } from "../../src/lib/errors.ts";
import { AGENT_TOOLS } from "../catalog/board-inputs.ts";
import { INPUTS } from "../catalog/inputs.ts";
import { INTERFACES, type Interface, needsHub } from "../catalog/interfaces.ts";
import type { Scene } from "../catalog/scene.ts";
import { closeWorld, counters, makeWorld, type World } from "../catalog/world.ts";
import type { Suite } from "../run.ts";
import { median, report } from "../timing.ts";

const WORST = 10;
const NOTABLE_GROWTH = 3;
// Reads go first, while the sizes are still as stated.
const EFFECTS = ["read", "write", "delete"];

/** Median milliseconds of one tool through one interface. */
interface Timing {
  name: string;
  way: string;
  floor: number;
  usual: number;
  large: number;
}

/** A world, with the scene of its project that has no hub. */
type Stage = World & { sceneAlone: Scene };

/** Every tool through every interface that offers it, at two sizes. A size is a number of decisions, memories and tasks. */
const suite: Suite = async ({ sizes: [usual = 200, large = usual * 10] = [], tools: wanted, all }) => {
  const tools = await loadTools();
  const missing = [...tools.keys()].filter((name) => !INPUTS[name]);
  if (missing.length > 0) throw new Error(`No file of bench/catalog/ has an input for ${missing.join(", ")}.`);
  const chosen = [...tools]
    .filter(([name]) => wanted?.includes(name) ?? true)
    .sort(([, a], [, b]) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));

  const stages = [stageOf(await makeWorld(usual), tools), stageOf(await makeWorld(large), tools)];
  const timings: Timing[] = [];
  const failures: string[] = [];
  for (const [name, tool] of chosen) {
    for (const [way, through] of Object.entries<Interface>(INTERFACES)) {
      if (!through.offers(tool)) continue;
      try {
        timings.push({ name, way, ...(await time(name, tool, through, stages)) });
      } catch (error) {
        failures.push(`${name}, ${way}: ${messageOf(error).slice(0, 300)}`);
      }
    }
  }
  await Promise.all(stages.map(closeWorld));
  summarize(timings, usual, large, all);
  if (failures.length > 0) throw new Error(`These calls failed:\n${failures.join("\n")}`);
};

function stageOf(world: World, tools: Map<string, Tool>): Stage {
  const call = (async (name, input) => {
    const tool = tools.get(name) as Tool;
    if (!isForModels(tool)) return JSON.parse(INTERFACES.CLI.call(world, name, tool, input));
    // Through the server, or else its next call would be charged for catching up.
    return { text: await INTERFACES["stdio MCP"].call(world, name, tool, input) };
  }) as Call;
  return { ...world, sceneAlone: { ...world.scene, call, next: counters() } };
}

/** The sizes take turns, so that a busy machine slows both alike. */
async function time(name: string, tool: Tool, through: Interface, stages: Stage[]) {
  const [warm, timed] = through.rounds;
  const samples = stages.map((): number[] => []);
  for (let round = 0; round < warm + timed; round++) {
    for (const [index, stage] of stages.entries()) {
      const input = await INPUTS[name]?.(through.isHub || needsHub(tool) ? stage.scene : stage.sceneAlone);
      const caller = AGENT_TOOLS.includes(name) ? { ...stage, ...stage.agent } : stage;
      samples[index]?.push(await millisecondsOf(() => through.call(caller, name, tool, input as object)));
    }
  }
  const [usual = 0, large = 0] = samples.map((times) => median(times.slice(warm)));
  return { usual, large, floor: await millisecondsOf(() => through.floor(stages[0] as Stage)) };
}

async function millisecondsOf(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

function summarize(timings: Timing[], usual: number, large: number, all: boolean): void {
  const ways = Object.keys(INTERFACES);
  const typical = (way: string, figure: (timing: Timing) => number): number =>
    median(timings.filter((timing) => timing.way === way).map(figure));
  const floors = new Map(ways.map((way) => [way, typical(way, ({ floor }) => floor)]));
  const overFloor = (size: "usual" | "large") => (timing: Timing) => timing[size] / (floors.get(timing.way) ?? 0);
  const growth = (timing: Timing): number => timing.large / timing.usual;
  const ratios = { [`x floor at ${usual}`]: overFloor("usual"), [`x floor at ${large}`]: overFloor("large"), growth };
  const cells = (value: (figure: (timing: Timing) => number) => number) =>
    Object.fromEntries(Object.entries(ratios).map(([heading, figure]) => [heading, value(figure)]));
  const list = (title: string, some: Timing[]): void => {
    const rows = some.map((timing) => [
      `${timing.name}, ${timing.way}`,
      { [`ms at ${usual}`]: timing.usual, [`ms at ${large}`]: timing.large, ...cells((figure) => figure(timing)) },
    ]);
    report(title, Object.fromEntries(rows));
  };

  if (all) list("Every tool", timings);
  const medians = ways.map((way) => {
    const count = timings.filter((timing) => timing.way === way).length;
    return [way, { tools: count, "floor ms": floors.get(way), ...cells((figure) => typical(way, figure)) }];
  });
  report("The median tool", Object.fromEntries(medians));
  const slowest = timings.toSorted((a, b) => overFloor("large")(b) - overFloor("large")(a));
  const onceEach = slowest.filter((timing) => timing === slowest.find(({ name }) => name === timing.name));
  list(`The ${WORST} tools furthest above a floor`, onceEach.slice(0, WORST));
  const growing = timings.filter((timing) => growth(timing) > NOTABLE_GROWTH).sort((a, b) => growth(b) - growth(a));
  list(`More than ${NOTABLE_GROWTH} times slower at ${large}`, growing);
}

export default suite;
