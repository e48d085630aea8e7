import { existsSync, mkdirSync } from "node:fs";
import type { Home } from "../../core/projects/home.ts";
import { LocalRecord, type RecordPlace } from "../../core/projects/local-record.ts";
import type { Located } from "../../core/projects/resolve.ts";
import type { Call, CrossProjectRecord } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import type { FollowedLogs } from "../logs/follow/followed-logs.ts";

export const PERSONAL = "personal";
export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };

type OpenOptions = NonNullable<Parameters<typeof LocalRecord.open>[2]>;

/** The records of one call. Cross-project records join `opened` as the call reaches for them. */
export interface CallRecords extends Pick<Call, "personal" | "shared" | "formerRecord"> {
  record: LocalRecord;
  opened: Map<string, LocalRecord>;
  overlay: FollowedLogs | undefined;
}

/** The records that one process keeps open from call to call. */
export class OpenRecords {
  readonly #home: Home;
  readonly #records = new Map<string, LocalRecord>();
  readonly #followed = new Map<string, FollowedLogs>();

  constructor(home: Home) {
    this.#home = home;
  }

  async forCall(located: Located, options: OpenOptions): Promise<CallRecords> {
    const { project, following, unattached } = located;
    const home = this.#home;
    const opened = new Map<string, LocalRecord>();
    const open = async (place: RecordPlace): Promise<LocalRecord> => {
      const record =
        opened.get(place.id) ??
        (await this.#open(place, unattached && place === project ? { detached: true } : options));
      opened.set(place.id, record);
      return record;
    };
    const other = (name: string, place: RecordPlace): CrossProjectRecord => {
      const openSettled = async (): Promise<LocalRecord> => {
        const isFirstUse = !opened.has(place.id);
        const record = await open(place);
        if (isFirstUse) await record.store.refresh([]);
        return record;
      };
      return {
        name,
        find: async () => (opened.has(place.id) || existsSync(place.folder) ? openSettled() : undefined),
        findOrCreate: async () => {
          mkdirSync(place.folder, PRIVATE_FOLDER);
          return openSettled();
        },
      };
    };
    const own = (id: "personal" | "shared"): CrossProjectRecord =>
      other(id, { id, folder: home.crossProjectFolder(id) });
    const { id, link } = project;
    const client = link?.client ? [other(link.client, home.sharedReplica(id, "client"))] : [];
    const fromHub = link ? [...client, other("shared", home.sharedReplica(id, "hub"))].map(asHubCopy) : [];
    const formerRecord = project.isInRepo
      ? other("former", { id: `${id}-former`, folder: home.projectFolder(id) })
      : undefined;
    if (following && !unattached && !options.readOnly && !options.detached) mkdirSync(project.folder, PRIVATE_FOLDER);
    return {
      record: await open(project),
      overlay: await this.#follow(located, options),
      opened,
      personal: own(PERSONAL),
      shared: [...fromHub, own("shared")],
      formerRecord,
    };
  }

  close(id: string): void {
    const record = this.#records.get(id);
    this.#records.delete(id);
    record?.close();
  }

  closeAll(): void {
    for (const id of this.#records.keys()) this.close(id);
    for (const followed of this.#followed.values()) followed.close();
    this.#followed.clear();
  }

  async #follow({ project, following }: Located, options: OpenOptions): Promise<FollowedLogs | undefined> {
    if (!following) return undefined;
    const place = { ...following, record: project.folder };
    const open = this.#followed.get(place.root);
    if (open && JSON.stringify(open.place) === JSON.stringify(place) && !open.hasLostIndex()) return open;
    open?.close();
    const { FollowedLogs } = await import("../logs/follow/followed-logs.ts");
    const followed = new FollowedLogs(this.#home, project.id, place, options);
    this.#followed.set(place.root, followed);
    return followed;
  }

  async #open(place: RecordPlace, options: OpenOptions): Promise<LocalRecord> {
    const open = this.#records.get(place.id);
    if (open?.folder === place.folder && !open.hasLostIndex()) return open;
    this.close(place.id);
    const record = await LocalRecord.open(this.#home, place, options);
    this.#records.set(place.id, record);
    return record;
  }
}

/** A linked project's copy of what its client or its hub shares. */
function asHubCopy(other: CrossProjectRecord): CrossProjectRecord {
  const findOrCreate = async (): Promise<never> => {
    throw new Refusal("needs_hub", "What a hub shares is changed only on the hub. Send that part by itself.");
  };
  return { ...other, findOrCreate };
}
