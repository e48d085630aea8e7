// Fits the weights that decide which hits are strong, and counts the words of software work, from labelled logs.
// usage: npm run fit -- <folder of logs> <folder of the embedding model>. docs/retrieval.md describes the logs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encoderIn } from "../src/core/search/embeddings/model.ts";
import type { Features, Weights } from "../src/core/search/strength.ts";
import { figuresOf, fit, forAll, type Outcome, outcomesOf, rounded, type Tolerance } from "./fit/fitting.ts";
import { type Log, readLogs } from "./fit/logs.ts";
import { type Setting, type Trial, trialsOf } from "./fit/trials.ts";
import { commonTo, sharesIn } from "./fit/word-shares.ts";

/** With triggers there is a little to spare, since a request that names a decision's id also draws a hit. */
const TOLERANCES: Record<"plain" | "triggered", Record<"keywords" | "embeddings", Tolerance>> = {
  plain: { keywords: { quiet: 0.88, noisePer100: 15 }, embeddings: { quiet: 0.88, noisePer100: 15 } },
  triggered: { keywords: { quiet: 0.923, noisePer100: 10 }, embeddings: { quiet: 0.933, noisePer100: 8 } },
};
const SEARCH = join(import.meta.dirname, "../src/core/search");
const NOTICE = "// Written by scripts/fit-strength.ts.";

const [root, model] = process.argv.slice(2);
if (!root || !model) throw new Error("Give the folder of labelled logs, and that of the embedding model.");
const logs = readLogs(root);
const shares = logs.map(sharesIn);
const workWordsWithout = (left?: Log) => commonTo(shares.flatMap((one, at) => (logs[at] === left ? [] : (one ?? []))));
const workWords = workWordsWithout();
const othersWords = new Map(logs.map((log) => [log, workWordsWithout(log)]));

const encoder = encoderIn(model);
const vectors = new Map<string, Float32Array>();
const embed = (text: string) => vectors.get(text) ?? (vectors.set(text, encoder.embed(text)).get(text) as Float32Array);

const figures: Record<string, object> = {};
const plain = fitAndReport("plain");
const triggered = fitAndReport("triggered");
const WEIGHTS: Weights = {
  keywords: { plain: plain.keywords, triggered: triggered.keywords },
  embeddings: { plain: plain.embeddings, triggered: triggered.embeddings },
};
reportOtherRecords();
console.table(figures);
writeWeights();
writeWorkWords();

function fitAndReport(kind: keyof typeof TOLERANCES) {
  const tolerances = TOLERANCES[kind];
  const trialsWith = (more: (log: Log) => Partial<Setting>) =>
    logs.flatMap((log) => trialsOf(log, { decisions: log[kind], workWords, ...more(log) }));
  const fitBoth = (byKeywords: Trial[], byMeaning: Trial[]) => {
    const keywords = fit(byKeywords, "keywords", tolerances.keywords);
    return { keywords, embeddings: fit(byMeaning, "embeddings", tolerances.embeddings, keywords) };
  };
  const reportBoth = (label: string, [byKeywords, byMeaning]: Outcome[][]) => {
    report(`${kind}, ${label}`, byKeywords ?? []);
    report(`${kind} with embeddings, ${label}`, byMeaning ?? []);
  };

  const all = [trialsWith(() => ({})), trialsWith(() => ({ embed }))] as const;
  const weights = fitBoth(...all);
  reportBoth(
    "all logs",
    all.map((trials) => outcomesOf(trials, forAll(weights))),
  );

  const unseen = [undefined, embed].map((embed) => trialsWith((log) => ({ embed, workWords: othersWords.get(log) })));
  const folds = logs.map(({ name }) => {
    const [byKeywords = [], byMeaning = []] = unseen.map((trials) => trials.filter(({ log }) => log !== name));
    return { name, ...fitBoth(byKeywords, byMeaning) };
  });
  const heldOut = (trials: Trial[]) =>
    folds.flatMap((fold) =>
      outcomesOf(
        trials.filter(({ log }) => log === fold.name),
        forAll(fold),
      ),
    );
  reportBoth("each held out", unseen.map(heldOut));
  return weights;
}

/** The weights must also hold for records that are unlike the logs. */
function reportOtherRecords(): void {
  const tried = (decisionsOf: (log: Log) => Log["plain"][]) =>
    outcomesOf(
      logs.flatMap((log) => decisionsOf(log).flatMap((decisions) => trialsOf(log, { decisions, workWords }))),
      WEIGHTS,
    );
  const threes = ({ plain }: Log) => [0, 6, 12, 18, 24].map((start) => plain.slice(start, start + 3));
  report("plain, records of 3", tried(threes));
  const halves = ({ plain, triggered }: Log) =>
    [0, 1].map((half) => plain.map((one, at) => (at % 2 === half ? one : (triggered[at] ?? one))));
  report("every other one triggered", tried(halves));
}

function report(label: string, outcomes: Outcome[]): void {
  figures[label] = Object.fromEntries(Object.entries(figuresOf(outcomes)).map(([name, one]) => [name, rounded(one)]));
}

function writeWeights(): void {
  const text = (set: Features) => Object.entries(set).map(([name, weight]) => `      ${name}: ${weight},\n`);
  const sets = (["keywords", "embeddings"] as const).flatMap((evidence) => [
    `  ${evidence}: {\n    plain: {\n`,
    ...text(WEIGHTS[evidence].plain),
    "    },\n    triggered: {\n",
    ...text(WEIGHTS[evidence].triggered),
    "    },\n  },\n",
  ]);
  writeFileSync(join(SEARCH, "strength-weights.ts"), `${NOTICE}\n\nexport const WEIGHTS = {\n${sets.join("")}};\n`);
}

function writeWorkWords(): void {
  const bands = [...new Set(workWords.values())]
    .sort((a, b) => b - a)
    .map((share) => {
      const terms = [...workWords].flatMap(([term, its]) => (its === share ? term : []));
      return `  ${1 / share}: \`${terms.join(" ").replace(/(.{90,}?) /g, "$1\n    ")}\`,\n`;
    });
  const source = `${NOTICE}

/** Stems, by the number of commit messages of which one holds them. */
const ONE_IN = {
${bands.join("")}};

/** The share of the commit messages of software work at large that hold a stem. */
export const WORK_WORDS: ReadonlyMap<string, number> = new Map(
  Object.entries(ONE_IN).flatMap(([count, stems]) => stems.split(/\\s+/).map((stem) => [stem, 1 / Number(count)])),
);
`;
  writeFileSync(join(SEARCH, "work-words.ts"), source);
}
