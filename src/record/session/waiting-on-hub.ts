import * as v from "valibot";
import type { Home } from "../../core/projects/home.ts";
import { HubClient } from "../../core/projects/hub-client.ts";
import type { Store } from "../../core/store/store.ts";
import type { WaitingOnHub } from "../../core/tools/context.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { listConflicts } from "../replicas/conflicts.ts";
import { bodyOf, post } from "../replicas/hub-calls.ts";

const TIMEOUT_MS = 5000;
const TASK = v.object({ id: v.string(), title: v.string(), column: v.string(), human: v.optional(v.boolean()) });
const TASKS = v.object({ envelope: v.object({ tasks: v.array(TASK) }) });
const HARNESS = v.object({
  slug: v.string(),
  proposed: v.array(v.object({ version: v.string(), author: v.string() })),
});
const HARNESSES = v.object({ envelope: v.object({ harnesses: v.array(HARNESS) }) });

/** The conflicts that a replica has pulled, and the tasks and harness versions that only the hub knows. */
export async function waitingOnHub(home: Home, server: string, project: string, store: Store): Promise<WaitingOnHub> {
  const ask = async <Schema extends v.GenericSchema>(tool: string, input: object, schema: Schema) => {
    try {
      const client = new HubClient(home, server);
      const response = await post(client, `/api/tools/${tool}`, { project, ...input }, { timeoutMs: TIMEOUT_MS });
      return await bodyOf(client, response, schema);
    } catch (error) {
      // The hub is away, or this login lacks the tool's scope.
      if (error instanceof PrecedentError) return undefined;
      throw error;
    }
  };
  const [board, shared] = await Promise.all([
    ask("list_tasks", { needs_person: true, limit: 500 }, TASKS),
    ask("list_harnesses", {}, HARNESSES),
  ]);
  const versions = shared?.envelope.harnesses.flatMap(({ slug, proposed }) =>
    proposed.map((version) => ({ harness: slug, ...version })),
  );
  return {
    conflicts: (await listConflicts(store)).map(({ id, path }) => ({ id, path })),
    tasks: board?.envelope.tasks ?? null,
    harness_versions: versions ?? null,
  };
}
