import { Settings } from "../../core/projects/settings.ts";
import type { Cause, Origin } from "../../core/store/store.ts";
import { type CrossProjectRecord, ToolContext } from "../../core/tools/context.ts";
import { isInGit } from "../../record/replicas/git-copy/text.ts";
import { type Actor, opens } from "./access.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { Occurrence } from "./events.ts";
import { readOnlyCopy } from "./git-copy.ts";
import { type HubProject, requireProject } from "./projects.ts";
import type { Owner } from "./records.ts";
import type { Member } from "./tables/team.ts";
import type { Team } from "./team.ts";
import { visit } from "./visits.ts";

export interface HubCall {
  actor: Actor;
  operation: string;
  transport: Origin["transport"];
  /** The project that the call names, by id or name. */
  project?: string;
}

/** Everything that a hub tool's handler may touch, for the length of one call. */
export class HubContext {
  readonly team: Team;
  readonly database: TeamDatabase;
  readonly actor: Actor;
  readonly member: Member;
  readonly cause: Cause;
  /** The project as the call names it, if it does. */
  readonly namedProject: string | undefined;
  /** What the audit log names as the object of this call, such as a task's key. */
  target: string | undefined;
  /** Set by a write without a key that finds itself done already, so that it is audited once. */
  isRepeat = false;
  /** The project that the audit log and the reply name: the first that was looked up. */
  usedProject: Pick<HubProject, "id" | "name"> | undefined;
  /** The first record that was opened. The reply carries its warnings. */
  usedRecord: ToolContext | undefined;

  constructor(team: Team, { actor, operation, transport, project }: HubCall) {
    this.team = team;
    this.database = team.database;
    this.actor = actor;
    this.member = actor.member;
    const origin = { transport, client: actor.member.name, memberId: actor.member.id };
    this.cause = { operation, time: new Date().toISOString(), origin };
    this.namedProject = project;
  }

  /** A project that the member can see: by default the one that the call names, or their only one. */
  async project(reference: string | undefined = this.namedProject): Promise<HubProject> {
    const project = await requireProject(this.database, this.actor, reference);
    this.usedProject ??= { id: project.id, name: project.name };
    return project;
  }

  /**
   * The project's record as record tools and operations expect it. Without a project, the member's own. What is copied
   * from git is shown and cannot be changed, unless the record is wanted `asStored`, as by a sync or a purge.
   */
  record(project: HubProject | undefined, { withShared = true, asStored = false } = {}): ToolContext {
    const { team, member } = this;
    const isAdmin = member.role === "admin";
    const personal: Owner = { kind: "member", id: member.id };
    const record = team.records.of(project ? { kind: "project", id: project.id } : personal);
    const client =
      project?.client_id && this.#crossProjectRecord(project.client ?? "", { kind: "client", id: project.client_id });
    const copy = !asStored && isInGit(project?.copy) && project?.copy;
    const context = new ToolContext({
      ...(copy && readOnlyCopy(copy, () => record.copiedLogs(team.database, project.id))),
      project: project ? { id: project.id, name: project.name } : { id: "personal", name: "personal" },
      record,
      personal: this.#crossProjectRecord("personal", personal),
      shared: withShared ? [...(client ? [client] : []), this.#crossProjectRecord("shared", { kind: "hub" })] : [],
      isOutsideProjects: !project,
      isUnattended: member.kind === "agent",
      rights: { isAdmin, governsShared: isAdmin && !this.actor.projectId },
      checkout: undefined,
      tasksOfChange: project && opens(this.actor, "board") ? (name) => this.#tasksOfChange(project, name) : undefined,
      cause: this.cause,
      loadSettings: () => Settings.load(team.home, record.store),
      lastSessionVersion: () => visit(team.database, member.id, record.store),
    });
    this.usedRecord ??= context;
    return context;
  }

  publish(occurrence: Occurrence): Promise<void> {
    return this.team.events.publish(occurrence);
  }

  #tasksOfChange(project: HubProject, name: string) {
    return this.database
      .selectFrom("task_links")
      .innerJoin("tasks", "tasks.id", "task_links.task_id")
      .innerJoin("board_columns", (join) =>
        join.onRef("board_columns.project_id", "=", "tasks.project_id").onRef("board_columns.id", "=", "column_id"),
      )
      .select(["task_id", "title", "status"])
      .where("task_links.kind", "=", "spec")
      .where("target", "=", name)
      .where("tasks.project_id", "=", project.id)
      .where("deleted_at", "is", null)
      .orderBy("number")
      .execute();
  }

  #crossProjectRecord(name: string, owner: Owner): CrossProjectRecord {
    const { records } = this.team;
    return { name, find: () => records.find(owner), findOrCreate: async () => records.of(owner) };
  }
}
