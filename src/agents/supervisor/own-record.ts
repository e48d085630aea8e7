import { join } from "node:path";
import type { Pointer } from "../../core/projects/pointer.ts";
import { listProjects } from "../../core/projects/registry.ts";
import { Refusal } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import { type DecisionSummary, type Decisions, LABELS } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import type { GitCopy } from "../../record/replicas/git-copy/protocol.ts";
import { isInGit } from "../../record/replicas/git-copy/text.ts";
import { decisionsAtBase } from "../../record/review/base-decisions.ts";
import { checkChanges, type DiffReport } from "../../record/review/check-changes.ts";
import { parseDiff } from "../../record/review/diff.ts";
import { labelIn } from "../../record/review/report-formats.ts";
import { idOf } from "../../record/review/rulings.ts";
import type { LocalSession } from "../../record/session/local-session.ts";
import type { GivenRules } from "../hooks/guard/given-rules.ts";
import type { AgentHub } from "./hub.ts";

/** Follows a decision's number, which means another decision on the hub. */
export const OWN_MARK = "(this repository's record)";

interface Branch {
  diff: string;
  base: string;
  prefix: string;
  repository: string | undefined;
}

type HubProject = { id: string; copy?: GitCopy };

/** The decisions that a clone has: those that it keeps in git, or another project's than the hub's. */
export class OwnRecord {
  readonly name: string;
  /** Set if the hub has a copy of them, for which those of a run's base then stand in. */
  readonly copy: GitCopy | undefined;
  readonly #id: string;
  readonly #isHubs: boolean;
  readonly #session: LocalSession;

  private constructor(session: LocalSession, { id, name }: Pointer, isHubs: boolean, copy?: GitCopy) {
    this.copy = copy;
    this.#isHubs = isHubs;
    this.name = name;
    this.#id = id;
    this.#session = session;
  }

  static of(
    session: LocalSession,
    pointer: Pointer | undefined,
    { id: hubProject, copy }: HubProject,
  ): OwnRecord | undefined {
    if (!pointer) return undefined;
    // The project's other repositories have no decisions of their own, and go by the hub's copy.
    if (pointer.id === hubProject && isInGit(copy) && (pointer.isInRepo || pointer.logs))
      return new OwnRecord(session, pointer, true, copy);
    const known = listProjects(session.home).find(({ id }) => id === pointer.id);
    const isHubs = pointer.id === hubProject && !pointer.isInRepo && (!known || known.link !== undefined);
    return isHubs && !pointer.logs ? undefined : new OwnRecord(session, pointer, isHubs);
  }

  /** Whether one of the hub's decisions is only a copy, which may be older or newer than a run's base. */
  isCopied({ inLog }: DecisionSummary): boolean {
    return this.copy !== undefined && (this.copy.in_repo || inLog !== undefined);
  }

  /** The hub's findings about a branch, joined with what these decisions say of it. */
  async joinedWith(hub: AgentHub, hubs: DiffReport, branch: Branch): Promise<DiffReport> {
    const own = await this.#check(branch);
    const { decisions = [] } = this.copy ? await hub.call("list_rules", {}) : {};
    const copied = new Set(decisions.filter((one) => this.isCopied(one)).map(idOf));
    const stands = ({ id }: { id: string }): boolean => !copied.has(id);
    return {
      ...hubs,
      rejected: [...hubs.rejected.filter(stands), ...own.rejected],
      doubtful: [...hubs.doubtful.filter(stands), ...own.doubtful],
      governing: [...hubs.governing.filter(stands), ...own.governing],
    };
  }

  #check({ diff, base, prefix, repository }: Branch): Promise<DiffReport> {
    return this.#withDecisions(base, prefix, async (decisions) => {
      const report = await checkChanges(decisions, parseDiff(diff), { repository, prefix: "" });
      if (this.copy) return report;
      const marked = <Finding extends { id: string }>(one: Finding): Finding => ({
        ...one,
        id: `${one.id} ${OWN_MARK}`,
      });
      return {
        ...report,
        rejected: report.rejected.map(marked),
        doubtful: report.doubtful.map(marked),
        governing: report.governing.map(marked),
      };
    });
  }

  rules(base: string, prefix: string): Promise<GivenRules["records"][number]> {
    return this.#withDecisions(base, prefix, async (decisions) => ({
      id: this.#id,
      decisions: decisions.find(LABELS.status("active")),
      conventions: [],
    }));
  }

  /** A record in the repository is read as `base` has it, so that neither the branch nor a stale clone can change it. */
  #withDecisions<Result>(
    base: string,
    prefix: string,
    work: (decisions: Pick<Decisions, "find">) => Promise<Result>,
  ): Promise<Result> {
    return this.#session.inProject("check_diff", { project: this.#id }, async (context, { project, checkout }) => {
      // Findings quote the record on a task, whose readers need not be members of that project.
      if (project.link && !this.#isHubs) throw new Refusal("other_project", "It is another project of a hub.");
      const root = checkout?.git?.root;
      const atBase =
        root && (await decisionsAtBase(context, { git: new Git(root), root: join(root, prefix) }, base, prefix));
      const all = atBase || (await context.collection(DECISIONS));
      // Beside a followed log, the hub answers for the record's own decisions.
      return work(
        this.#isHubs && !this.copy?.in_repo ? { find: (label) => all.find(label).filter(({ inLog }) => inLog) } : all,
      );
    });
  }
}

/** The label of a finding's decision, if that is one of the hub's. */
export function hubLabelIn(id: string): string | undefined {
  return id.endsWith(OWN_MARK) || !id.startsWith("decision-") ? undefined : labelIn(id);
}
