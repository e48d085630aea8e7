import { quoteLine } from "../../core/tools/quote.ts";
import { MAX_TEXT } from "../../hub/board/arguments.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import { clip, oneLine, withoutInvisibles } from "../../lib/text.ts";
import { issueAt } from "./address.ts";
import { COMMAND_PATIENCE_MS, retrying } from "./api.ts";
import { forgeFor, remoteAddress, repositoryAt, repositoryOf, usualKindAt } from "./find-forge.ts";
import type { ForgeFlags } from "./flags.ts";
import type { ForgeRepository } from "./forge.ts";

/** The arguments of `create_task` for an issue, which is named by its address or by its number in this clone. */
export async function taskFromIssue(cwd: string, flags: ForgeFlags, reference: string) {
  const { repository, number } = await locate(cwd, flags, reference.trim());
  const forge = forgeFor(repository);
  const { url, title, body, author } = await retrying(COMMAND_PATIENCE_MS, () => forge.issue(number));
  const source = `From ${url}${author ? `, written by ${oneLine(author)}` : ""}.`;
  const description = clip(`${source}\n\n${withoutInvisibles(body)}`.trimEnd(), MAX_TEXT);
  return { issue: url, title: oneLine(title, 300), description };
}

async function locate(
  cwd: string,
  flags: ForgeFlags,
  typed: string,
): Promise<{ repository: ForgeRepository; number: number }> {
  if (/^#?\d{1,10}$/.test(typed))
    return { repository: await repositoryOf(cwd, flags), number: Number(typed.replace("#", "")) };
  const issue = issueAt(typed);
  if (!issue) throw new UsageError(`--from-issue takes an issue's address or number, not ${quoteLine(typed, 200)}.`);
  // Both programs send a token from the environment to any host that they are pointed at, and `glab` even in the clear.
  const isUsual = issue.origin.startsWith("https:") && usualKindAt(issue.origin);
  if (!flags.forge && !isUsual && (await remoteAddress(cwd))?.origin !== issue.origin) {
    throw new Refusal("no_forge", `${issue.origin} is not this clone's forge, so no login was sent to it.`, {
      guidance: "If you trust it, pass --forge github or --forge gitlab.",
    });
  }
  return { repository: repositoryAt(issue, flags.forge), number: issue.number };
}
