import { rmSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../machine.ts";
import { madeUpHistory } from "../made-up-history.ts";
import type { Suite } from "../run.ts";
import { report, timeInTurns } from "../timing.ts";

const GIT = { program: "git" };

const suite: Suite = async ({ sizes = [3000, 30_000] }) => {
  for (const size of sizes) {
    const machine = new Machine();
    const add = (from: number, count: number) =>
      machine.run(["fast-import", "--quiet"], { ...GIT, input: madeUpHistory(from, count) });
    machine.run(["symbolic-ref", "HEAD", "refs/heads/main"], GIT);
    add(0, size);
    const discover = (): string => machine.run(["discover"]);
    const afresh = (): string => {
      rmSync(join(machine.home, ".precedent"), { recursive: true, force: true });
      return discover();
    };
    const [log = 0, first = 0] = await timeInTurns([() => machine.run(["log", "--raw"], GIT), afresh], 3);
    const after = async (numberOf: (round: number) => number): Promise<number[]> =>
      (await timeInTurns([(round) => add(numberOf(round), 1), discover, () => machine.runBareNode()], 15)).slice(1);
    const [ordinary = 0, node = 0] = await after((round) => size + round * 10 + 1);
    const [removal = 0] = await after((round) => size + (round + 10) * 50);
    report(`discover, ${size} commits`, {
      "first run": { ms: first, "times git log --raw": first / log },
      "after one commit": { ms: ordinary, "times bare Node": ordinary / node },
      "after one that removes a package": { ms: removal, "times bare Node": removal / node },
    });
  }
};

export default suite;
