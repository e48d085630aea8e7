import { LRUCache } from "lru-cache";
import { folderOf } from "../../core/store/paths.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { Events, Occurrence } from "./events.ts";
import { HubRecord } from "./hub-record.ts";
import { newlyProposed } from "./proposals.ts";
import { type Commit, SqlStore } from "./sql-store.ts";
import { announceWaiting } from "./webhook.ts";

/** Whose record it is. The hub's own holds for every project. */
export type Owner = { kind: "project" | "client" | "member"; id: string } | { kind: "hub"; id?: undefined };

/** The records that this process has open. One that drops out is indexed again when it is next used. */
export class Records {
  readonly #database: TeamDatabase;
  readonly #events: Events;
  readonly #open: LRUCache<string, HubRecord>;

  constructor(database: TeamDatabase, events: Events, maxOpen: number) {
    this.#database = database;
    this.#events = events;
    this.#open = new LRUCache({ max: maxOpen });
  }

  get openCount(): number {
    return this.#open.size;
  }

  /** Nothing if the record was never written to, which spares it a place among the open ones. */
  async find(owner: Owner): Promise<HubRecord | undefined> {
    const id = recordIdOf(owner);
    const exists = this.#open.has(id) || (await new SqlStore(this.#database, id).head());
    return exists ? this.of(owner) : undefined;
  }

  /** Checks no rights: reach a record for a caller through `HubContext.record`. */
  of(owner: Owner): HubRecord {
    const id = recordIdOf(owner);
    const known = this.#open.get(id);
    if (known) return known;
    const record: HubRecord = new HubRecord(
      new SqlStore(this.#database, id, async (commit) => {
        // A longer transaction may index this commit and then fail.
        this.#database.whenDone({ onRollback: () => record.discardIndex() });
        await this.#events.publish(changeOf(owner, commit));
        if (owner.kind === "member") return;
        const projectId = owner.kind === "project" ? owner.id : undefined;
        await announceWaiting(this.#database, {
          projectId,
          author: commit.origin.client,
          items: newlyProposed(commit),
        });
      }),
    );
    this.#open.set(id, record);
    return record;
  }

  async delete(owner: Owner): Promise<void> {
    const id = recordIdOf(owner);
    await this.#database.deleteFrom("records").where("id", "=", id).execute();
    await this.#database.deleteFrom("visits").where("record_id", "=", id).execute();
    this.#open.delete(id);
  }
}

export function recordIdOf({ kind, id }: Owner): string {
  return id === undefined ? kind : `${kind}:${id}`;
}

function changeOf({ kind, id }: Owner, { version, operation, changes }: Commit): Occurrence {
  const event = { type: "record.changed", scope: "record" } as const;
  if (kind === "member") return { ...event, memberId: id, data: { record: "personal" } };
  if (kind !== "project") return { ...event, data: { record: "shared" } };
  // Folders, because a file's name comes from its title, and a purge does not reach the feed.
  const folders = [...new Set(changes.map(({ path }) => folderOf(path)))];
  return { ...event, projectId: id, data: { record: "project", version, operation, folders } };
}
