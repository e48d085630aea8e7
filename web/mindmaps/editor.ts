import { ROOT } from "../../src/hub/mindmaps/branch.ts";
import { callTool, HubError, type ResultOf } from "../api/client.ts";
import { forgetClicks } from "../api/retry-keys.ts";
import { sendWrite } from "../api/writes.ts";

export type MapNode = ResultOf<"get_mindmap">["nodes"][number];
export type Nodes = Map<number, MapNode>;
export type Place = { parent: number } | { before: number } | { after: number };

export interface Snapshot {
  name: string;
  nodes: Nodes;
  isSaving: boolean;
  canUndo: boolean;
  canRedo: boolean;
  blocked: BlockedUndo | undefined;
  unsaved: UnsavedText[];
}

/** What was typed into a node and is not known to be on the hub. */
interface UnsavedText {
  id: number;
  text: string;
  reason: string;
}

type Direction = "undo" | "redo";

/** An undo or a redo that waits for this member's answer, since later work would go with it. */
export interface BlockedUndo {
  direction: Direction;
  revision: number;
  laterChanges: string[];
  despite: number;
}

interface MapEdit<Result = unknown> {
  /** Makes it in the copy on screen, until the hub's answer has been read. */
  show?(nodes: Nodes): void;
  send(): Promise<Result>;
  /** Whether it is among the nodes that a read has brought, after it got no reply. */
  recognize?(changed: MapNode[]): boolean;
  /** Typed on the map itself, where nothing else keeps it if the edit fails. */
  typed?: string;
  /** How it will be taken back, if not by an undo. */
  reversedBy?: Direction;
}

/**
 * A map as the hub last gave it, with this member's unanswered changes laid over it. Writes and reads go one at a
 * time, in order, so typing never waits for the hub and a change is never seen twice.
 */
export class MapEditor {
  readonly address: { project: string; map: string };
  snapshot: Snapshot | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #confirmed: Nodes = new Map();
  /** The hub's id for each node that was first shown under a negative one. */
  readonly #ids = new Map<number, number>();
  /** The revisions that this member made here. The hub knows what each did, and redoes by undoing an undo. */
  #history: Record<Direction, number[]> = { undo: [], redo: [] };
  #blocked: BlockedUndo | undefined;
  /** The last edit, if it got no reply and no read has shown yet that the hub made it. */
  #unanswered: MapEdit | undefined;
  readonly #unsaved = new Map<MapEdit, UnsavedText>();
  /** The revision that the hub last gave to a write from here. */
  #lastMade = 0;
  #failures = 0;
  #pending: MapEdit[] = [];
  #revision: number | undefined;
  #lastDraft = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(project: string, map: string) {
    this.address = { project, map };
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  get isOpen(): boolean {
    return this.#listeners.size > 0;
  }

  idOf(id: number): number {
    return this.#ids.get(id) ?? id;
  }

  draftId(): number {
    return --this.#lastDraft;
  }

  /** Takes in what has changed on the hub. */
  sync(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#pull();
      this.#redraw();
    });
  }

  add(id: number, text: string, place: Place): Promise<void> {
    return this.#do({
      show: (nodes) => this.put(nodes, { id: this.idOf(id), text }, place),
      send: async () => {
        const added = await sendWrite("add_mindmap_nodes", { ...this.address, text, ...this.#resolved(place) });
        this.#ids.set(id, added.ids[0] as number);
        this.#redraw();
        return added;
      },
      recognize: (changed) => {
        const added = changed.find((node) => node.text === text && !this.#confirmed.has(node.id));
        if (added) this.#ids.set(id, added.id);
        return added !== undefined;
      },
      typed: text,
    });
  }

  addOutline(outline: string, parent: number): Promise<void> {
    return this.#do({
      send: () => sendWrite("add_mindmap_nodes", { ...this.address, outline, parent: this.idOf(parent) }),
    });
  }

  /** Refused if someone else has changed that field since it was `old`. */
  rewrite(id: number, field: "text" | "note", old: string, fresh: string): Promise<void> {
    return this.#do({
      show: (nodes) => {
        const node = nodes.get(this.idOf(id));
        if (node) nodes.set(node.id, { ...node, [field]: fresh });
      },
      send: () => sendWrite("update_mindmap_node", { ...this.#at(id), [field]: fresh, [`old_${field}`]: old }),
      recognize: (changed) => changed.some((node) => node.id === this.idOf(id) && (node[field] ?? "") === fresh),
      typed: field === "text" ? fresh : undefined,
    });
  }

  link(id: number, ref: string, isWanted: boolean): Promise<void> {
    return this.#do({
      send: () => sendWrite("update_mindmap_node", { ...this.#at(id), [isWanted ? "link" : "unlink"]: [ref] }),
    });
  }

  move(id: number, place: Place): Promise<void> {
    return this.#do({
      show: (nodes) => {
        const node = nodes.get(this.idOf(id));
        if (node) this.put(nodes, node, place);
      },
      send: () => sendWrite("move_mindmap_node", { ...this.#at(id), ...this.#resolved(place) }),
    });
  }

  remove(id: number): Promise<void> {
    return this.#do({
      show: (nodes) => void nodes.delete(this.idOf(id)),
      send: () => sendWrite("remove_mindmap_node", this.#at(id)),
    });
  }

  restore(id: number): Promise<void> {
    return this.#do({ send: () => sendWrite("restore_mindmap", this.#at(id)) });
  }

  /** Takes back this member's last change or, for a redo, their last undo. */
  takeBack(direction: Direction, agreed?: BlockedUndo): Promise<void> {
    const failures = this.#failures;
    const reversedBy = direction === "undo" ? "redo" : "undo";
    const send = async (): Promise<void> => {
      const revision = agreed?.revision ?? this.#history[direction].at(-1);
      // If a step before it has failed meanwhile, the key was meant for another change than this one.
      if (revision === undefined || this.#blocked || failures !== this.#failures) return;
      try {
        const made = await sendWrite("undo_mindmap_change", { ...this.address, revision, despite: agreed?.despite });
        this.#forget(direction, revision);
        this.#history[reversedBy].push(made.revision);
        this.#lastMade = made.revision;
      } catch (error) {
        if (!(error instanceof HubError)) throw error;
        // The history needs the reply itself, which only another try under the same key brings.
        if (error.isPassing) throw Object.assign(error, { whenSaved: undefined });
        if (error.code !== "later_changes") {
          this.#forget(direction, revision);
          throw new Error(`That change cannot be ${direction}ne, so it was skipped. ${error.message}`);
        }
        const { later_changes: laterChanges, despite } = error.envelope as { later_changes: string[]; despite: number };
        this.#blocked = { direction, revision, laterChanges, despite };
      }
    };
    return this.#apply({ send, reversedBy });
  }

  /** Answers the question that a blocked undo asks. */
  async settle(answer: "proceed" | "skip" | "cancel"): Promise<void> {
    const blocked = this.#blocked;
    if (!blocked) return;
    this.#blocked = undefined;
    if (answer === "skip") this.#forget(blocked.direction, blocked.revision);
    if (answer === "proceed") await this.takeBack(blocked.direction, blocked);
    else this.#redraw();
  }

  dismiss(id: number): void {
    for (const [edit, unsaved] of this.#unsaved) if (unsaved.id === id) this.#unsaved.delete(edit);
    this.#redraw();
  }

  /** Places a node among `nodes` about where the hub will. */
  put(nodes: Nodes, node: Pick<MapNode, "id" | "text">, wanted: Place): void {
    const { parent, before, after } = this.#resolved(wanted);
    const beside = nodes.get(before ?? after ?? 0);
    const above = parent ?? beside?.parent;
    if (above == null) return;
    const positions = [...nodes.values()].filter((one) => one.parent === above).map(({ position }) => position);
    const low =
      after && beside
        ? beside.position
        : Math.max(-1e9, ...positions.filter((one) => !beside || one < beside.position));
    const high = Math.min(low + 1, ...positions.filter((one) => one > low));
    nodes.set(node.id, { ...node, parent: above, position: (low + high) / 2 });
  }

  #resolved(place: Place): { parent?: number; before?: number; after?: number } {
    return Object.fromEntries(Object.entries(place).map(([side, id]) => [side, this.idOf(id)]));
  }

  #forget(direction: Direction, revision: number): void {
    this.#history[direction] = this.#history[direction].filter((other) => other !== revision);
  }

  #at(id: number): { project: string; map: string; node: number } {
    return { ...this.address, node: this.idOf(id) };
  }

  #do(change: MapEdit<{ map: { revision: number } }>): Promise<void> {
    const send = async (): Promise<void> => {
      try {
        this.#noteEdit((await change.send()).map.revision);
      } catch (error) {
        if (!(error instanceof HubError && error.isPassing)) throw error;
        this.#unanswered = edit;
        await this.#pull().catch(() => {});
        if (this.#unanswered) throw error;
        forgetClicks();
      }
    };
    const edit = { ...change, send };
    return this.#apply(edit);
  }

  #noteEdit(revision: number): void {
    this.#history = { undo: [...this.#history.undo, revision], redo: [] };
    this.#lastMade = revision;
    this.#unanswered = undefined;
  }

  #apply(change: MapEdit): Promise<void> {
    this.#pending.push(change);
    this.#redraw();
    return this.#inTurn(async () => {
      try {
        if (this.#unanswered) await this.#pull();
        this.#unanswered = undefined;
        await change.send();
      } catch (error) {
        this.#failures++;
        if (change.typed)
          this.#unsaved.set(change, { id: this.draftId(), text: change.typed, reason: (error as Error).message });
        throw error;
      } finally {
        // If this read fails, the change feed leads to another.
        await this.#pull().catch(() => {});
        this.#pending = this.#pending.filter((other) => other !== change);
        this.#redraw();
      }
    });
  }

  async #pull(): Promise<void> {
    const read = await callTool("get_mindmap", { ...this.address, since: this.#revision });
    const { map, nodes, removed, is_whole } = read;
    const made = read.own_revisions.find((revision) => revision > this.#lastMade);
    const edit = this.#unanswered;
    if (made !== undefined && edit && (edit.recognize?.(nodes) ?? true)) {
      this.#unsaved.delete(edit);
      this.#noteEdit(made);
      // The same edit again is now a new one, unless it was typed before this was known.
      if (this.#pending.length === 0) forgetClicks();
    }
    if (is_whole) {
      this.#confirmed.clear();
      // The hub has gone back to a backup, and will give out these revisions again.
      this.#history = { undo: [], redo: [] };
      this.#lastMade = 0;
    }
    for (const node of nodes) this.#confirmed.set(node.id, node);
    for (const id of removed) this.#confirmed.delete(id);
    this.#revision = map.revision;
  }

  #redraw(): void {
    const nodes = new Map(this.#confirmed);
    for (const change of this.#pending) change.show?.(nodes);
    const isSaving = this.#pending.length > 0;
    const can = (direction: Direction): boolean =>
      this.#history[direction].length > 0 || this.#pending.some(({ reversedBy = "undo" }) => reversedBy === direction);
    const name = nodes.get(ROOT)?.text ?? "";
    const [blocked, unsaved] = [this.#blocked, [...this.#unsaved.values()]];
    this.snapshot = { name, nodes, isSaving, canUndo: can("undo"), canRedo: can("redo"), blocked, unsaved };
    for (const listener of this.#listeners) listener();
  }

  #inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }
}
