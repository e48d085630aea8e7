import { rmSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../machine.ts";
import type { Suite } from "../run.ts";
import { report, timeInTurns } from "../timing.ts";

const GIT = { program: "git" };

/** Commits for `git fast-import`: most change a source file, every tenth a version, and every fiftieth a package. */
function madeUpHistory(from: number, count: number): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  return Array.from({ length: count }, (_, place) => {
    const number = from + place;
    const first = Math.floor(number / 50);
    const packages = Array.from({ length: 40 }, (_, at) => [`tool${first + at}x`, `1.${number}.0`]);
    const [path, text] =
      number % 10 === 0
        ? ["package.json", JSON.stringify({ dependencies: Object.fromEntries(packages) }, null, 2)]
        : [`src/part-${number % 30}/file-${number % 900}.ts`, `export const step = ${number};\n`];
    const message = number % 50 === 0 ? `Replace tool${first - 1}x with tool${first + 39}x` : `Change step ${number}`;
    const parent = place === 0 && from > 0 ? "from refs/heads/main^0\n" : "";
    const committer = `committer Bench <bench@example.com> ${1_700_000_000 + number * 600} +0000`;
    return `commit refs/heads/main\n${committer}\n${data(message)}${parent}M 644 inline ${path}\n${data(text)}`;
  }).join("");
}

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
