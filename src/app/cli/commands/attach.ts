import { resolve } from "node:path";
import * as v from "valibot";
import { wiringAt } from "../../../agents/hosts/diagnose.ts";
import { defaultRepo } from "../../../core/projects/create.ts";
import { listProjects } from "../../../core/projects/registry.ts";
import { findClaim } from "../../../core/projects/resolve.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { hubOfPointer } from "../../../record/replicas/hub-calls.ts";
import { attachProject } from "../../../record/replicas/link.ts";
import type { LocalSession } from "../../../record/session/local-session.ts";
import { defineCommand } from "../command.ts";
import { keepInRepo } from "../in-repo.ts";
import { firstSync, SERVER_ARGUMENT, withNext } from "../linking.ts";

const input = v.object({
  id: v.optional(described(v.string(), "The project's id or name; by default, the one that the repository names")),
  repo: v.optional(described(v.string(), "The repository to attach it to, instead of this one")),
  server: SERVER_ARGUMENT,
  force: flag("Take a repository that belongs to another project, whose record is kept"),
});

export default defineCommand({
  description: "Fetch a project's record from a hub, and keep it on this machine as a replica.",
  input,
  positional: ["id"],
  takesNoProject: true,
  examples: ["", "shop", "01JD3W8Y5T6V7X9Z0ABCDEFGHJ --repo ../shop-api"],
  async run(input, session) {
    const result = await attach(input, session);
    const isWired = (await wiringAt(session.home, result.repo)).some(({ server }) => server);
    return isWired ? result : withNext(result, "Wire your agents to it: `precedent adopt`");
  },
});

export async function attach(
  { id, repo: given, server: named, force }: v.InferOutput<typeof input>,
  session: LocalSession,
) {
  const { home } = session;
  const cwd = resolve(session.cwd, given ?? "");
  const claim = findClaim(home, listProjects(home), cwd);
  const wanted = id ?? claim?.pointer.id;
  if (!wanted) throw new UsageError("Name the project. `precedent list-projects` shows yours.");
  const ours = claim && [claim.pointer.id, claim.pointer.name].includes(wanted) ? claim : undefined;
  const server = hubOfPointer(home, named, ours?.pointer.link?.server);
  const repo = ours?.checkout.root ?? (given ? cwd : defaultRepo(cwd));
  if (ours?.pointer.isInRepo) await keepInRepo(session, repo);
  return { ...(await firstSync(session, await attachProject(home, { server, wanted, repo, force }))), repo };
}
