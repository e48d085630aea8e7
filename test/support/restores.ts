import { join } from "node:path";
import { callTool } from "../../src/app/catalog/call-tool.ts";
import { loadTool } from "../../src/app/catalog/catalog.ts";
import { Home } from "../../src/core/projects/home.ts";
import { Replica } from "../../src/record/replicas/replica.ts";
import { LocalSession } from "../../src/record/session/local-session.ts";
import { flakyProxy } from "./flaky-proxy.ts";
import { DIALECT, NO_LIMITS, scratchDatabase, serve, startHub } from "./hub.ts";
import { documentsIn, replicaOf } from "./replicas.ts";
import { sandbox } from "./sandbox.ts";

/** A hub that can be backed up and restored, here or on an empty database, while its replicas keep one address. */
export async function restorableHub(dialect = DIALECT) {
  const env = { ...NO_LIMITS, PRECEDENT_HUB_LOG_LEVEL: "error" };
  const first = await startHub({ dialect, env });
  const front = await flakyProxy(first.url);
  let [box, server, backups] = [first.box, first, 0];
  const outputs = [first.output];
  return {
    ...first,
    errors: () => outputs.map(({ stderr }) => stderr).join(""),
    /** The member's token at the hub as it runs now. */
    as: (member) => member.at(server),
    box: () => box,
    backUp() {
      const file = join(first.box.root, `backup-${++backups}.gz`);
      box.run(["hub", "backup", file]);
      return file;
    },
    /** With `isLost` the database is gone, so that nothing can be carried over from it. */
    async restore(file, { isLost = false, clockShiftMs = 0 } = {}) {
      await server.stop("SIGKILL");
      if (isLost) box = sandbox({ env: { ...env, PRECEDENT_DATABASE_URL: (await scratchDatabase(dialect)) ?? "" } });
      const said = box.run(["hub", "restore", file, "--force"]);
      const preload = `-r ${JSON.stringify(join(import.meta.dirname, "shift-clock.cjs"))}`;
      server = await serve(box, { env: { NODE_OPTIONS: preload, CLOCK_SHIFT_MS: String(clockShiftMs) } });
      outputs.push(server.output);
      front.target = server.url;
      return said;
    },
    replicaOf: async (member) => inProcess(await replicaOf(front, member)),
  };
}

/** Adds `call` and `sync`, which start no process. */
export function inProcess(replica) {
  const origin = () => ({ transport: "cli", client: "test" });
  const inSession = async (work) => {
    const session = new LocalSession({ home: new Home(replica.home), cwd: replica.repo, origin });
    return work(session).finally(() => session.close());
  };
  return {
    ...replica,
    documents: () => documentsIn(replica.folder),
    call: (name, input) =>
      inSession(async (session) => {
        const reply = await callTool(session, name, await loadTool(name), input);
        reply.settle?.(true);
        return reply;
      }),
    sync: () =>
      inSession(async (session) =>
        Replica.open(session, await session.locate({}), { timeoutMs: 60_000 }, async (open) => {
          await open.sync();
          return open.takeNotices();
        }),
      ),
  };
}
