import { join } from "node:path";
import type { Pointer } from "../../core/projects/pointer.ts";
import { listProjects } from "../../core/projects/registry.ts";
import { Refusal } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import { type Decisions, LABELS } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { decisionsAtBase } from "../../record/review/base-decisions.ts";
import { checkChanges, type DiffReport } from "../../record/review/check-changes.ts";
import { parseDiff } from "../../record/review/diff.ts";
import { labelIn } from "../../record/review/report-formats.ts";
import type { LocalSession } from "../../record/session/local-session.ts";
import type { GivenRules } from "../hooks/guard/given-rules.ts";

/** Follows a decision's number, which means another decision on the hub. */
export const OWN_MARK = "(this repository's record)";

/** The record that a clone belongs to, where that is not the one of the hub's project, or the logs that it follows. */
export class OwnRecord {
  readonly name: string;
  readonly #id: string;
  readonly #isHubs: boolean;
  readonly #session: LocalSession;

  private constructor(session: LocalSession, { id, name }: Pointer, isHubs: boolean) {
    this.#isHubs = isHubs;
    this.name = name;
    this.#id = id;
    this.#session = session;
  }

  static of(session: LocalSession, pointer: Pointer | undefined, hubProject: string): OwnRecord | undefined {
    if (!pointer) return undefined;
    const known = listProjects(session.home).find(({ id }) => id === pointer.id);
    const isHubs = pointer.id === hubProject && !pointer.isInRepo && (!known || known.link !== undefined);
    return isHubs && !pointer.logs ? undefined : new OwnRecord(session, pointer, isHubs);
  }

  check(diff: string, base: string, prefix: string, repository: string | undefined): Promise<DiffReport> {
    return this.#withDecisions(base, prefix, async (decisions) => {
      const report = await checkChanges(decisions, parseDiff(diff), { repository, prefix: "" });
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
      // The hub answers for its own decisions, but does not have the ADRs of a followed log.
      return work(this.#isHubs ? { find: (label) => all.find(label).filter(({ inLog }) => inLog) } : all);
    });
  }
}

/** The label of a finding's decision, if that is one of the hub's. */
export function hubLabelIn(id: string): string | undefined {
  return id.endsWith(OWN_MARK) || !id.startsWith("decision-") ? undefined : labelIn(id);
}
