import { folderOf } from "../../core/store/paths.ts";
import type { HistoryEntry, Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { brokenLinksAfter } from "./broken-links.ts";
import { REVERSING } from "./operations.ts";
import { reverseDocument, type Step } from "./reverse-document.ts";

export interface Reversal {
  /** The documents that change, as they are and as they will be. */
  steps: Map<string, Step>;
  /** The later changes that cannot stand without this one, oldest first. `steps` takes them back too. */
  inTheWay: HistoryEntry[];
}

/** More than a person can be asked about. */
const MAX_IN_THE_WAY = 20;

/** Works out what taking back one entry of history comes to. Refresh the store first. */
export async function reversalOf(context: ToolContext, store: Store, entry: HistoryEntry): Promise<Reversal> {
  const later: HistoryEntry[] = [];
  for await (const one of store.history({ after: entry.version })) later.push(one);
  const past = new Past(context, store, later);
  for (const undone = [entry]; undone.length <= MAX_IN_THE_WAY + 1; undone.sort((a, b) => b.version - a.version)) {
    const outcome = await past.without(undone);
    if (outcome instanceof Map) return { steps: outcome, inTheWay: undone.slice(0, -1).reverse() };
    undone.push(outcome);
  }
  throw new Refusal("too_much_later_work", `Over ${MAX_IN_THE_WAY} later changes build on this one, so it stays.`, {
    guidance: "Correct it with a new change, or bring back one file with `precedent restore`.",
  });
}

/** The history since a change. Each text is read once, however many attempts need it. */
class Past {
  readonly #context: ToolContext;
  readonly #store: Store;
  /** By path, newest first. */
  readonly #touches = new Map<string, HistoryEntry[]>();
  readonly #texts = new Map<string, string | undefined>();

  constructor(context: ToolContext, store: Store, later: HistoryEntry[]) {
    this.#context = context;
    this.#store = store;
    for (const entry of later) {
      for (const { path } of entry.changes) {
        if (!this.#touches.has(path)) this.#touches.set(path, []);
        this.#touches.get(path)?.push(entry);
      }
    }
  }

  /** The steps that take back these entries, given newest first, or else one more entry that has to go with them. */
  async without(undone: HistoryEntry[]): Promise<Map<string, Step> | HistoryEntry> {
    const steps = new Map<string, Step>();
    const standing = (path: string): HistoryEntry[] =>
      this.#touches.get(path)?.filter((one) => !undone.includes(one)) ?? [];
    for (const entry of undone) {
      for (const { path } of entry.changes) {
        const [step, present] = [await this.#stepOf(entry, path), await this.#store.read(path)];
        const since = standing(path).filter(({ version }) => version > entry.version);
        if (await this.#wasTakenBack(path, step, since)) continue;
        const reversed = reverseDocument(path, step, steps.has(path) ? steps.get(path)?.after : present);
        if (reversed) steps.set(path, { before: present, after: reversed.text });
        else
          return (
            (await this.#cause(path, since, (text) => !reverseDocument(path, step, text))) ?? since[0] ?? untraced(path)
          );
      }
    }
    for (const [path, { before, after }] of steps) if (before === after) steps.delete(path);
    if (![...steps.keys()].some((path) => folderOf(path) === DECISIONS.folder)) return steps;

    const broken = brokenLinksAfter(steps, await this.#context.collection(DECISIONS, this.#context.call.record));
    for (const path of broken.suspects) {
      const entries = standing(path);
      if (!entries[0]) continue;
      if (
        !broken.isIn(path, steps.has(path) ? steps.get(path)?.after : await this.#at(path, await this.#store.version()))
      )
        continue;
      return (await this.#cause(path, entries, (text) => broken.isIn(path, text))) ?? entries[0];
    }
    return steps;
  }

  /** Whether the last of these entries to bear on the step has reversed it already. */
  async #wasTakenBack(path: string, step: Step, entries: HistoryEntry[]): Promise<boolean> {
    for (const entry of entries.filter(({ operation }) => REVERSING.includes(operation))) {
      const { before, after } = await this.#stepOf(entry, path);
      const gives = (one: Step): boolean => {
        const reversed = reverseDocument(path, one, before);
        return reversed !== undefined && reversed.text === after;
      };
      if (gives(step)) return true;
      if (gives({ before: step.after, after: step.before })) return false;
    }
    return false;
  }

  /** The newest of these entries that made the document what `isBad` objects to. */
  async #cause(path: string, entries: HistoryEntry[], isBad: (text: string | undefined) => boolean) {
    for (const entry of entries) {
      const { before, after } = await this.#stepOf(entry, path);
      if (isBad(after) && !isBad(before)) return entry;
    }
    return undefined;
  }

  async #stepOf({ version }: HistoryEntry, path: string): Promise<Step> {
    return { before: await this.#at(path, version - 1), after: await this.#at(path, version) };
  }

  async #at(path: string, version: number): Promise<string | undefined> {
    const key = `${version} ${path}`;
    if (!this.#texts.has(key)) this.#texts.set(key, await this.#store.readAt(path, version));
    return this.#texts.get(key);
  }
}

function untraced(path: string): never {
  throw new Refusal("changed_meanwhile", `${path} was saved a moment ago. Nothing was undone.`, {
    guidance: "Try again.",
  });
}
