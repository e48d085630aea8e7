import { existsSync, realpathSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import * as v from "valibot";
import { hostsHere } from "../../../agents/hosts/installed.ts";
import { readPrompt } from "../../../agents/hosts/prompts.ts";
import { isNauroWired, type SetupReport, setUp } from "../../../agents/hosts/setup.ts";
import { formerProject, noteJoining, unadopt } from "../../../agents/hosts/unadopt.ts";
import { addRepos, createProject, defaultName, lastingPathOf } from "../../../core/projects/create.ts";
import type { Pointer } from "../../../core/projects/pointer.ts";
import { listProjects } from "../../../core/projects/registry.ts";
import { findClaim } from "../../../core/projects/resolve.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { hasCode, PrecedentError, Refusal } from "../../../lib/errors.ts";
import { findGitCheckout } from "../../../lib/git-checkout.ts";
import { oneLine } from "../../../lib/text.ts";
import { agentsFile, hasAgentsBlock, updateAgentsFiles } from "../../../record/context/agents-file.ts";
import { LocalSession, type Place } from "../../../record/session/local-session.ts";
import { accepts, offerAgentRules, offerInRepo, offerSources, type Progress } from "../adopt-offers.ts";
import { type CommandResult, defineCommand } from "../command.ts";
import { keepInRepo } from "../in-repo.ts";
import { RESTART, SETUP_FLAGS, setupOptions, setupResult } from "../setup-common.ts";
import { printError, requireConsent, showProgress } from "../terminal.ts";
import { type Learned, learnedText, whatWasLearned } from "../what-was-learned.ts";
import { attach } from "./attach.ts";
import reconnect from "./reconnect.ts";

const input = v.object({
  name: v.optional(described(v.string(), "The project's name; by default, that of the repository's folder")),
  repo: v.optional(described(v.string(), "Another repository than this one")),
  in_repo: flag("Keep the record in the repository, where git shares it"),
  ...SETUP_FLAGS,
  setup_and_skills: v.optional(described(v.boolean(), "Start the project, but wire no host"), true),
  print_prompt: flag("Only print the prompt that seeds the record, to paste into a chat"),
  remove: flag("Undo adopt in this repository. The record is kept"),
  purge_store: flag("With --remove in a project's last repository, delete its record too"),
  yes: flag("Accept every offer, and do not ask before deleting"),
});

type Input = v.InferOutput<typeof input>;

export default defineCommand({
  description:
    "Start a project in this repository and wire your agents to it. It offers to follow the ADR logs that it finds, and to import the rest.",
  input,
  short: { yes: "y" },
  takesNoProject: true,
  examples: ["", "--yes --with-skills --with-subagents", "--print-prompt", "--remove"],
  async run(input, outer) {
    refuseClashes(input);
    if (input.print_prompt) {
      const { body } = readPrompt("skills", "adopt");
      return { text: body.trimEnd(), json: { prompt: body } };
    }
    const { home } = outer;
    const { repo, pointer } = repoFor(input, outer);
    const origin = () => outer.causeOf("adopt").origin;
    const session = new LocalSession({ home, cwd: repo, origin, progress: showProgress });
    try {
      return await (input.remove ? remove : adopt)(input, session, pointer);
    } finally {
      await session.close();
    }
  },
});

function refuseClashes(input: Input): void {
  const adding =
    input.with_skills || input.with_subagents || input.with_hooks || input.force_overwrite || input.replace_nauro;
  const clashes = {
    "--print-prompt takes no other flag.":
      input.print_prompt && (adding || input.name || input.repo || input.in_repo || input.remove),
    "--purge-store goes with --remove.": input.purge_store && !input.remove,
    "--remove takes no flag that adds something.": input.remove && (adding || input.name || input.in_repo),
    "--no-setup-and-skills takes no flag that wires a host.": !input.setup_and_skills && adding,
  };
  for (const [message, applies] of Object.entries(clashes)) if (applies) throw new Refusal("flag_clash", message);
}

function repoFor(input: Input, { home, cwd }: LocalSession): { repo: string; pointer: Pointer | undefined } {
  const given = resolve(cwd, input.repo ?? String((input as Place).cwd ?? ""));
  const start = statSync(given, { throwIfNoEntry: false })?.isDirectory() ? realpathSync.native(given) : undefined;
  const git = start && findGitCheckout(start);
  if (!git) {
    throw new PrecedentError("not_a_repository", `${given} is not in a git repository.`, {
      guidance: "Run this in one. For a plain folder use `precedent init`, then `precedent setup`.",
    });
  }
  const claim = findClaim(home, listProjects(home), start);
  // A project further up, which merely has this repository inside its folder, is not this one's.
  const isOwn = claim && claim.checkout.root.length >= git.root.length;
  return isOwn
    ? { repo: claim.checkout.root, pointer: claim.pointer }
    : { repo: input.repo ? start : git.root, pointer: undefined };
}

async function adopt(given: Input, session: LocalSession, pointer: Pointer | undefined): Promise<CommandResult> {
  const { home, cwd: repo } = session;
  const { dry_run: dryRun, yes } = given;
  const input = { ...given, in_repo: given.in_repo || (!pointer && !dryRun && (await offerInRepo(yes))) };
  const progress: Progress = { done: [], next: [], failed: false };
  const hosts = await hostsHere(home);
  const hasRecord = pointer ? await join(input, session, pointer, progress) : await start(input, session, progress);
  if (hasRecord && !dryRun) {
    await offerSources(session, yes, progress);
    await offerAgentRules(session, yes, progress);
    if (input.in_repo) progress.done.push(`The record is in ${(await keepInRepo(session, repo)).folder}`);
    if (input.in_repo && pointer && !pointer.isInRepo)
      progress.next.push(`Commit .precedent/ and ${relative(repo, agentsFile(repo))}.`);
    const { isInRepo, link, logs } = findClaim(home, listProjects(home), repo)?.pointer ?? {};
    if (!pointer && !isInRepo && !link) progress.next.push(howToShare(logs !== undefined));
    await addAgentsBlock(session, input.in_repo);
    progress.next.push(...hosts.flatMap((host) => host.agentsFileAdvice?.(repo) ?? []));
  }

  let report: SetupReport = { changes: [], skipped: [], next: [] };
  if (input.setup_and_skills) {
    const scope = { home, hosts, repos: [repo], dryRun };
    const options = setupOptions(input);
    // Until its decisions are in, Nauro is all that the agent has.
    if (hasRecord && !progress.failed && !options.replaceNauro && isNauroWired(scope)) {
      options.replaceNauro = await accepts("Take out Nauro's server and hooks, so that they do not come twice?", yes);
    }
    report = setUp(scope, options);
    if (report.changes.length > 0) report.next.unshift(RESTART);
  }
  const result = setupResult({ ...report, next: [...report.next, ...progress.next] }, repo, dryRun, progress.done);
  const project = findClaim(home, listProjects(home), repo)?.pointer;
  const learned = hasRecord && !dryRun ? await learn(session) : undefined;
  const json = { id: project?.id, name: project?.name, connected: hasRecord, ...(result.json as object), learned };
  return {
    text: learned ? `${result.text}\n\n${learnedText(learned)}` : result.text,
    json,
    failed: result.failed || progress.failed,
  };
}

function howToShare(followsLogs: boolean): string {
  const unshared = followsLogs ? "Apart from the ADRs, the record" : "The record";
  return `${unshared} is on this machine only. \`precedent init --in-repo\` shares it with teammates and CI, through git.`;
}

function learn(session: LocalSession): Promise<Learned> {
  return session.inProject("adopt", {}, async (context, { following }) => {
    const learned = await whatWasLearned(context, following?.logs.map(({ path }) => path) ?? []);
    for (const warning of context.warnings) printError(`Warning: ${warning}`);
    return learned;
  });
}

/** Starts a project, or takes up this repository's former one, or a named one that has no repository left. */
async function start(
  { name, in_repo: isInRepo, dry_run: dryRun }: Input,
  session: LocalSession,
  { done, next }: Progress,
): Promise<true> {
  const { home, cwd: repo } = session;
  const known = name
    ? listProjects(home).find((one) => one.name === name || one.id === name)
    : formerProject(home, repo);
  if (name && known && known.repos.length > 0) {
    throw new Refusal("name_taken", `There is already a project ${JSON.stringify(name)}, in ${known.repos[0]}.`, {
      guidance: `Choose another name, or join it: \`precedent init ${known.id} --add-repo .\`, then \`precedent adopt\`.`,
    });
  }
  if (dryRun) {
    const files = `.precedent/config.json${isInRepo ? ", its record in .precedent/record/" : ""} and a block in AGENTS.md`;
    done.push(`The project ${known?.name ?? name ?? defaultName(repo)} would get ${files}.`);
    return true;
  }
  const project = known
    ? await addRepos(home, known, [repo])
    : await createProject(home, session.causeOf("init"), { name: name ?? defaultName(repo), repos: [repo], isInRepo });
  done.push(`${known ? "Took up" : "Started"} the project ${project.name}.`);
  const ours = isInRepo ? ".precedent/" : ".precedent/config.json";
  next.push(`Commit ${ours}, ${relative(repo, agentsFile(repo))} and .gitignore. They hold no path of this machine.`);
  return true;
}

/** The repository names its project already. Returns whether that project's record is on this machine. */
async function join(input: Input, session: LocalSession, pointer: Pointer, progress: Progress): Promise<boolean> {
  const { done, next } = progress;
  const name = oneLine(pointer.name, 100);
  if (input.name && ![pointer.name, pointer.id].includes(input.name)) {
    throw new Refusal("repo_claimed", `This repository already belongs to the project ${JSON.stringify(name)}.`, {
      guidance: "Leave out --name, or start another project with `precedent init <name> --force`.",
    });
  }
  done.push(`This repository belongs to the project ${name}.`);
  const known = listProjects(session.home).find(({ id }) => id === pointer.id);
  if (input.dry_run || (known?.repos.includes(lastingPathOf(session.cwd)) && existsSync(known.folder))) return true;
  noteJoining(session.home, pointer, session.cwd);
  // A record that was unlinked on this machine is not sent to the hub unasked.
  if (pointer.link && (!known || known.link)) {
    const isAttached = await fetchRecord(session, pointer, progress);
    if (isAttached || !pointer.isInRepo) return isAttached;
  }
  try {
    // A clone that follows logs has its decisions already.
    await reconnect.run({ start_empty: pointer.logs !== undefined }, session);
    return true;
  } catch (error) {
    if (!hasCode(error, "declined")) throw error;
    next.push(
      "Its record is not on this machine yet. With a copy of its folder, run `precedent reconnect --locate <folder>`; " +
        "to begin without one, `precedent reconnect --start-empty`. Whoever has it can share it with `precedent init --in-repo`.",
    );
    return false;
  }
}

/** The hosts are wired even if the hub cannot be asked, so that only the record is left to get. */
async function fetchRecord(session: LocalSession, { isInRepo }: Pointer, progress: Progress): Promise<boolean> {
  try {
    const { text, failed = false } = await attach({}, session);
    progress.done.push(text);
    progress.failed ||= failed;
    return true;
  } catch (error) {
    if (!(error instanceof PrecedentError)) throw error;
    const problem = [error.message, error.guidance].filter(Boolean).join(" ");
    const missed = isInRepo
      ? "It is linked to a hub, and this machine is not"
      : "Its record is on a hub, and was not fetched";
    progress.next.push(`${missed}. ${problem} Then run \`precedent attach\`.`);
    return false;
  }
}

/** A block that is there is left to the next write: the team's may say more than this machine's record does. */
async function addAgentsBlock(session: LocalSession, replace = false): Promise<void> {
  if (!replace && hasAgentsBlock(session.cwd)) return;
  await session.inProject("adopt", {}, async (context) => {
    await updateAgentsFiles(context, [session.cwd], true);
    for (const warning of context.warnings) printError(`Warning: ${warning}`);
  });
}

async function remove(
  input: Input,
  { home, cwd: repo }: LocalSession,
  pointer: Pointer | undefined,
): Promise<CommandResult> {
  if (!pointer) {
    throw new PrecedentError("no_project", `${repo} has not been adopted.`, {
      guidance: "`precedent setup all --remove` takes out any wiring that is left.",
    });
  }
  const { purge_store: purge, dry_run: dryRun, yes } = input;
  const confirmPurge = (folder: string) =>
    requireConsent(`Delete ${folder}, with every decision and all history?`, yes);
  return setupResult(
    await unadopt(home, repo, pointer, { dryRun, confirmPurge: purge ? confirmPurge : undefined }),
    repo,
    dryRun,
  );
}
