import { quoteLine } from "../../core/tools/quote.ts";
import { hasCode, PrecedentError, Refusal } from "../../lib/errors.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import { requireDecision } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { keyOf, liveTasks } from "../board/tasks.ts";
import { opens, requireScope } from "../data/access.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { HubProject } from "../data/projects.ts";
import { Drive } from "../drive/drive.ts";

const SCOPES = { decision: "record", task: "board", file: "drive" } as const;

/** As a node keeps it. The id holds through a rename or a move. */
export interface Link {
  kind: keyof typeof SCOPES;
  id: string;
  /** How it is written: `D042`, `APP-12` or `file:plans/q3.md`. */
  ref: string;
}

/** Without a title if the credential does not open that part of the hub. */
export interface ShownLink extends Link {
  title?: string;
  status?: string;
  is_gone?: true;
}

export function isAmong(link: Link, links: Link[]): boolean {
  return links.some(({ kind, id }) => kind === link.kind && id === link.id);
}

/** Looks up what nodes link to, each thing once, and only where the caller's credential may look. */
export class Links {
  readonly #context: HubContext;
  readonly #project: HubProject;
  readonly #found = new Map<string, ShownLink>();

  constructor(context: HubContext, project: HubProject) {
    this.#context = context;
    this.#project = project;
  }

  async resolve(written: string): Promise<Link> {
    const ref = written.trim();
    const kind = /^file:/i.test(ref) ? "file" : /^D\d+$/i.test(ref) ? "decision" : /-\d+$/.test(ref) && "task";
    if (!kind) {
      throw new Refusal("invalid_argument", `${quoteLine(ref, 100)} is no link.`, {
        guidance: "Write D042 for a decision, APP-12 for a task, or file:plans/q3.md for a file of the drive.",
      });
    }
    requireScope(this.#context.actor, SCOPES[kind], `A link to a ${kind}`);
    const found = await this.#find(kind, kind === "file" ? ref.slice("file:".length) : ref);
    return { kind, id: found.id, ref: found.ref };
  }

  async show(link: Link): Promise<ShownLink> {
    if (!opens(this.#context.actor, SCOPES[link.kind])) return link;
    try {
      return await this.#find(link.kind, link.id);
    } catch (error) {
      if (!hasCode(error, "not_found", "unreadable", "ambiguous_decision")) throw error;
      return { ...link, is_gone: true };
    }
  }

  async #find(kind: Link["kind"], reference: string): Promise<ShownLink> {
    const key = `${kind} ${reference}`;
    const found = this.#found.get(key) ?? { kind, ...(await this.#lookUp(kind, reference)) };
    this.#found.set(key, found);
    return found;
  }

  async #lookUp(kind: Link["kind"], reference: string): Promise<Omit<ShownLink, "kind">> {
    if (kind === "file") {
      const { id, path } = await new Drive(this.#context, this.#project.id).require(reference);
      return { id, ref: `file:${path}`, title: path };
    }
    if (kind === "task") {
      const tasks = liveTasks(this.#context.database).where("tasks.project_id", "=", this.#project.id);
      const task = await tasks.where("tasks.id", "=", keyOf(reference)).executeTakeFirst();
      if (task) return { id: task.id, ref: task.id, title: task.title, status: task.status };
      throw new PrecedentError("not_found", `This project has no task ${quoteLine(reference, 60)}.`);
    }
    const decisions = await this.#context.record(this.#project).collection(DECISIONS);
    const { number, title, status } = requireDecision(decisions, reference);
    return { id: String(number), ref: labelOf(number), title, status };
  }
}
