import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { BrowserContext, Page } from "playwright-core";
import { launchChromium } from "../../scripts/chromium.ts";
import { ScratchHub } from "../../scripts/scratch-hub.ts";
import { DECISION_TYPES } from "../../src/record/decisions/decision.ts";
import { formatDecision, pathOf } from "../../src/record/decisions/write.ts";
import { Machine } from "../machine.ts";
import { Prose } from "../prose.ts";
import type { Suite } from "../run.ts";
import { report, timeInTurns } from "../timing.ts";

const SMALL = 20;
const ROUNDS = 9;
const MAX_FIRST_SCREEN_KB = 200;

/** The web app's first screen, and a large graph against a small one. It needs Chromium on PATH. */
const suite: Suite = async ({ sizes = [1000] }) => {
  const [hub, browser] = [new ScratchHub(), await launchChromium()];
  try {
    await hub.start();
    const files = new Map<number, string>();
    for (const size of [SMALL, ...sizes]) {
      const [documents, machine] = [linkedDecisions(size), new Machine()];
      await hub.addProject(`of-${size}`, documents);
      const folder = machine.init();
      for (const [path, text] of Object.entries(documents)) writeFileSync(join(folder, path), text);
      files.set(size, pathToFileURL(machine.run(["graph", "--no-open"]).trim()).href);
    }
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const kilobytes = await firstScreenKilobytes(context, hub.signInLink());
    report("The inbox with a proposal open", { script: { "KB, gzipped": kilobytes, limit: MAX_FIRST_SCREEN_KB } });

    const page = await context.newPage();
    const places = {
      "web app": (size: number) => `${hub.url}/p/of-${size}/graph`,
      file: (size: number) => files.get(size) ?? "",
    };
    for (const size of sizes) {
      const rows: Parameters<typeof report>[1] = {};
      for (const [name, urlOf] of Object.entries(places)) {
        const [smallMs = 0, ms = 0] = await timeInTurns(
          [SMALL, size].map((one) => () => openGraph(page, urlOf(one))),
          ROUNDS,
        );
        const labelPx = await page.evaluate<number>(
          `parseFloat(getComputedStyle(document.querySelector(".map-card")).fontSize)`,
        );
        rows[name] = { ms, [`ms for ${SMALL}`]: smallMs, [`x ${SMALL}`]: ms / smallMs, "label px": labelPx };
      }
      report(`A graph of ${size} decisions, until a click on one is answered`, rows);
    }
  } finally {
    await Promise.all([browser.close(), hub.stop()]);
  }
};

async function firstScreenKilobytes(context: BrowserContext, signInLink: string): Promise<number> {
  const page = await context.newPage();
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
  await page.goto(signInLink);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByRole("button", { name: "Approve" }).waitFor();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  await page.close();
  return bytes / 1000;
}

async function openGraph(page: Page, url: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(url);
  // Playwright's own waits poll at growing intervals, which would round the time up.
  await page.evaluate(`(async () => {
    const shown = async (selector) => {
      while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
      return document.querySelector(selector);
    };
    (await shown(".map-card")).click();
    await shown("aside .prose");
  })()`);
}

/** Every tenth is superseded, every other cites an earlier one, and the last is proposed. */
function linkedDecisions(count: number): Record<string, string> {
  const prose = new Prose(count);
  const decisions = Array.from({ length: count }, (_, index) => {
    const number = index + 1;
    const supersededBy = number % 10 === 1 && number + 5 < count ? number + 5 : undefined;
    const status = number === count ? "proposed" : supersededBy ? "superseded" : "active";
    const citation = number % 2 === 0 ? ` See D${Math.ceil(number * (((number * 37) % 89) / 100)) || 1}.` : "";
    const content = {
      title: `Use ${prose.words(5)}`,
      rationale: prose.sentences(8) + citation,
      rejected: [],
      files: [],
    };
    const decisionType = DECISION_TYPES[number % DECISION_TYPES.length];
    return {
      ...content,
      number,
      status,
      supersededBy,
      decisionType,
      date: "2026-03-15",
      version: 1,
      confidence: "medium",
    } satisfies Parameters<typeof formatDecision>[0];
  });
  return Object.fromEntries(decisions.map((decision) => [pathOf(decision), formatDecision(decision)]));
}

export default suite;
