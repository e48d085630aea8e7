import { existsSync, realpathSync } from "node:fs";
import type { Checkout } from "../../core/projects/checkout.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { someOf } from "../../lib/text.ts";
import { labelOf } from "../decisions/decision.ts";
import { governingDecisions } from "../decisions/governing.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { CodeIndex } from "./code-index.ts";

const MAX_NAMED_DECISIONS = 5;

export interface Governor {
  number: number;
  title: string;
}

/** A checkout with its index as the files are now. */
export interface Lookup {
  context: ToolContext;
  checkout: Checkout;
  index: CodeIndex;
}

export async function openLookup(context: ToolContext): Promise<Lookup> {
  const { machine, progress } = context.call;
  const checkout = context.call.checkout ?? soleCheckout(machine?.repos ?? []);
  if (!machine || !checkout) {
    throw new PrecedentError("no_checkout", "Code lookup needs a checkout of the project, and none was given.", {
      guidance: "Call it from inside the repository, or pass the repository's path as `cwd`.",
    });
  }
  const index = CodeIndex.of(checkout.root, machine.cacheFolder, machine.isServer);
  await index.refresh(progress);
  return { context, checkout, index };
}

/** Gives each result the active decisions that govern its file, the most specific first. */
export async function withDecisions<Result extends { file_path: string }>(
  { context, checkout }: Lookup,
  results: Result[],
): Promise<(Result & { decisions: Governor[] })[]> {
  const paths = results.map(({ file_path: path }) => path);
  const governing = await governingDecisions(await context.collection(DECISIONS), paths, checkout);
  return results.map((result) => ({
    ...result,
    decisions: governing
      .filter(({ files }) => files.some(({ path }) => path === result.file_path))
      .map(({ decision: { number, title } }) => ({ number, title })),
  }));
}

/** A line to follow a result's own, or nothing. */
export function governedText(decisions: Governor[]): string {
  const named = decisions.map(({ number, title }) => `${labelOf(number)} ${quoteLine(title, 120)}`);
  return named.length > 0 ? `\n  Governed by ${someOf(named, MAX_NAMED_DECISIONS)}` : "";
}

function soleCheckout(repos: string[]): Checkout | undefined {
  const [repo, other] = repos.filter((path) => existsSync(path));
  if (!repo || other) return undefined;
  const root = realpathSync.native(repo);
  return { cwd: root, root, git: findGitCheckout(root) };
}
