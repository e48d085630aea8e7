import type { PullRequestView } from "../../hub/board/pull-requests.ts";
import { hasCode, messageOf } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { ForgeUnavailable, retrying } from "../forges/api.ts";
import type { Forge } from "../forges/forge.ts";
import { isIn } from "../forges/pull-requests.ts";
import type { HubTools, InputOf } from "./hub.ts";
import { branchOf } from "./repository.ts";

/** How long a supervisor waits out a rate limit on the spot. */
export const PATIENCE_MS = 10_000;
const ROUND_MS = 60_000;
/** Keeps a supervisor to 600 requests an hour, of the 5,000 that GitHub gives a person. */
const MS_PER_PULL_REQUEST = 6000;

/** Tells the hub what has become of tasks' pull requests. */
export class PullRequestWatch {
  readonly #forge: Forge;
  readonly #hub: HubTools;
  readonly #person: HubTools;
  readonly #log: (line: string) => void;
  #dueAt = 0;
  #round: Promise<unknown> | undefined;

  /** `person` is used for one thing: to report a merge that the forge has just confirmed. */
  constructor(forge: Forge, hub: HubTools, person: HubTools, log: (line: string) => void) {
    this.#forge = forge;
    this.#hub = hub;
    this.#person = person;
    this.#log = log;
  }

  /** Starts a round if one is due, and gives the one under way. It never fails. */
  poll(): Promise<unknown> | undefined {
    if (this.#round || Date.now() < this.#dueAt) return this.#round;
    this.#dueAt = Date.now() + ROUND_MS;
    this.#round = this.followAll()
      .catch((error: unknown) => this.#log(`Pull requests were not looked at: ${messageOf(error)}`))
      .finally(() => {
        this.#round = undefined;
      });
    return this.#round;
  }

  /** Says whether every one could be followed. */
  async followAll(): Promise<boolean> {
    const { pull_requests: all } = await this.#hub.call("list_pull_requests", {});
    this.#dueAt = Math.max(this.#dueAt, Date.now() + all.length * MS_PER_PULL_REQUEST);
    let isComplete = true;
    for (const one of all) {
      await this.#follow(one.task_id, one).catch((error: unknown) => {
        if (error instanceof ForgeUnavailable) throw error;
        this.#log(`${one.task_id}: ${messageOf(error)}`);
        isComplete = false;
      });
    }
    return isComplete;
  }

  /** Keeps a run from starting on work that has just been merged or turned down, or whose review cannot be read yet. */
  async allowsRun(key: string, known: PullRequestView | null): Promise<boolean> {
    if (known?.state !== "open") return true;
    return this.#follow(key, known).then(
      (hasChanged) => !hasChanged,
      (error: unknown) => {
        this.#log(`${key}: ${messageOf(error)}`);
        return !(error instanceof ForgeUnavailable);
      },
    );
  }

  async #follow(key: string, known: PullRequestView): Promise<boolean> {
    const forge = this.#forge;
    if (!isIn(forge, known.url)) return false;
    const { number, state, branch, endedBy } = await retrying(PATIENCE_MS, () => forge.pullRequest(known.number));
    // An agent's token noted the number, and could have named any merged pull request.
    if (branch !== branchOf(key))
      throw new Error(`Pull request ${number} is not from ${branchOf(key)}, so it is ignored.`);
    if (state === known.state && !known.unconfirmed) return false;
    const isVerdict = state === "merged" && !!endedBy && (await retrying(PATIENCE_MS, () => forge.isWriter(endedBy)));
    const news = { task_id: key, url: known.url, number, state, ended_by: endedBy?.login, by_bot: !isVerdict };
    const confirmed = isVerdict ? await this.#recordAsPerson(news) : undefined;
    if (!confirmed && state === known.state) return false;
    const { task } = confirmed ?? (await this.#hub.call("record_pull_request", news));
    const waits = task.pull_request?.unconfirmed ? " A person has to confirm that, by moving the task." : "";
    this.#log(`${key}: pull request ${number} is ${state}, and the task is in ${oneLine(task.column)}.${waits}`);
    return true;
  }

  /** Gives nothing if no person who may do it is signed in. */
  #recordAsPerson(news: InputOf<"record_pull_request">) {
    return this.#person
      .call("record_pull_request", news)
      .catch((error: unknown) =>
        hasCode(error, "not_signed_in", "unauthorized", "forbidden", "not_found") ? undefined : Promise.reject(error),
      );
  }
}
