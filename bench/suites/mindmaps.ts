import { madeUpOutline } from "../catalog/made-up-record.ts";
import { asMember } from "../member.ts";
import { Prose } from "../prose.ts";
import type { Suite } from "../run.ts";
import { report, timeInTurns } from "../timing.ts";

const SMALL = 50;

/** Each job on a large map, against the same on a small one. A size is a number of nodes. */
const suite: Suite = ({ sizes = [5000] }) =>
  asMember(async ({ call }) => {
    const prose = new Prose(1);
    const create = async (size: number) => {
      const { id } = (await call("create_mindmap", { outline: madeUpOutline(prose, size) })).map as { id: string };
      // The last node of an outline is a leaf, and the jobs below keep the map's size.
      let [added, revision] = [0, 0];
      return {
        "edit a node": () => call("update_mindmap_node", { map: id, node: size, text: prose.words(4) }),
        "add a node": async () =>
          ([added = 0] = (await call("add_mindmap_nodes", { map: id, text: "New", after: size })).ids as number[]),
        "move it": () => call("move_mindmap_node", { map: id, node: added, parent: size }),
        "undo that": () => call("undo_mindmap_change", { map: id }),
        "remove it": async () =>
          ({ revision } = (await call("remove_mindmap_node", { map: id, node: added })).map as { revision: number }),
        "read one change": () => call("get_mindmap", { map: id, since: revision - 1 }),
        "read it all": () => call("get_mindmap", { map: id }),
      };
    };
    for (const size of sizes) {
      const [small, large] = [await create(SMALL), await create(size)];
      const names = Object.keys(small) as (keyof typeof small)[];
      const rows: Parameters<typeof report>[1] = {};
      // Whole reads go apart, since collecting their garbage would be charged to the edit that follows.
      for (const [some, rounds] of [
        [names.slice(0, -1), 100],
        [names.slice(-1), 5],
      ] as const) {
        const times = await timeInTurns(
          some.flatMap((name) => [small[name], large[name]]),
          rounds,
        );
        some.forEach((name, at) => {
          const [few = 0, many = 0] = times.slice(at * 2);
          rows[name] = { [`${SMALL} nodes, ms`]: few, [`${size} nodes, ms`]: many, ratio: many / few };
        });
      }
      report("A mind map", rows);
    }
  });

export default suite;
