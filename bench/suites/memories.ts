import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Convention, MEMORY_TYPES, type Memory } from "../../src/record/memories/entry.ts";
import { formatEntry, newId, pathOf } from "../../src/record/memories/format.ts";
import { CONVENTIONS, MEMORIES } from "../../src/record/memories/kinds.ts";
import { Machine } from "../machine.ts";
import { Prose, writeDecisions } from "../prose.ts";
import type { Suite } from "../run.ts";
import { type Job, report, timeInTurns } from "../timing.ts";

const DECISIONS = 100;
const RULES = 20;

const query = (round: number): string => new Prose(round + 1).words(4);

/** Calls against an MCP ping, and commands against the same project without memories. */
const suite: Suite = async ({ sizes = [10_000] }) => {
  for (const size of sizes) {
    const [machine, without] = [new Machine(), new Machine()];
    const folder = machine.init();
    for (const record of [folder, without.init()]) writeDecisions(record, DECISIONS);
    writeEntries(folder, size);
    const server = await machine.serve(["--tool-profile", "full"]);
    const started = performance.now();
    await server.call("list_memories");
    const indexingMs = performance.now() - started;
    await server.call("store_memory", { content: "I prefer small commits", scope: "personal" });

    const calls: Record<string, Job> = {
      search_memories: (round) => server.call("search_memories", { query: query(round) }),
      "search_memories, filtered": (round) => server.call("search_memories", { query: query(round), type: "bugfix" }),
      get_context: () => server.call("get_context"),
      global_search: (round) => server.call("global_search", { query: query(round) }),
      store_memory: (round) => server.call("store_memory", { content: new Prose(-round - 1).sentences(4) }),
    };
    const rows: Parameters<typeof report>[1] = {};
    for (const [name, job] of Object.entries(calls)) {
      const [pingMs = 0, ms = 0] = await timeInTurns([() => server.request("ping"), job], 201);
      rows[name] = { ms, "ping ms": pingMs, "x ping": ms / pingMs };
    }
    report(`Over MCP, ${size} memories`, rows);
    report("First indexing", { memories: { ms: indexingMs, "server MB": server.peakMegabytes() } });
    await server.close();

    const commands: Record<string, (on: Machine, round: number) => unknown> = {
      "check-decision": (on, round) => on.run(["check-decision", query(round)]),
      "search-memories": (on, round) => on.run(["search-memories", query(round)]),
    };
    const commandRows: Parameters<typeof report>[1] = {};
    for (const [name, run] of Object.entries(commands)) {
      const [ms = 0, withoutMs = 0] = await timeInTurns(
        [machine, without].map(
          (on): Job =>
            (round) =>
              run(on, round),
        ),
        21,
      );
      commandRows[name] = { ms, "without ms": withoutMs, "x without": ms / withoutMs };
    }
    report(`Commands, ${size} memories and none`, commandRows);
  }
};

/** Memories of about 500 bytes, and a few conventions. */
function writeEntries(folder: string, count: number): void {
  const prose = new Prose(count);
  for (const kind of [MEMORIES, CONVENTIONS]) mkdirSync(join(folder, kind.folder));
  for (let index = 0; index < count; index++) {
    const title = prose.words(5);
    const memory = formatEntry<Memory>({
      title,
      type: MEMORY_TYPES[index % MEMORY_TYPES.length],
      tags: prose.words(2).split(" "),
      created_at: new Date(Date.UTC(2026, 0, 1, index)).toISOString(),
      content: prose.sentences(4),
    });
    writeFileSync(join(folder, pathOf(MEMORIES, newId(MEMORIES), title)), memory);
  }
  for (let weight = 0; weight < RULES; weight++) {
    const convention = formatEntry<Convention>({ weight, content: prose.sentences(1) });
    writeFileSync(join(folder, pathOf(CONVENTIONS, newId(CONVENTIONS), "rule")), convention);
  }
}

export default suite;
