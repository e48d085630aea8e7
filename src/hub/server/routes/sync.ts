import * as v from "valibot";
import { isProjectId } from "../../../core/projects/registry.ts";
import { filledText, parseInput, text } from "../../../core/tools/arguments.ts";
import { screenInput } from "../../../core/tools/screen.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { PUSH } from "../../../record/history/operations.ts";
import { REFRESH } from "../../../record/replicas/git-copy/protocol.ts";
import { type Answer, type Call, MAX_REQUEST_BYTES, REQUEST } from "../../../record/replicas/protocol.ts";
import { authorize } from "../../data/access.ts";
import { audit } from "../../data/audit.ts";
import { createHubProject } from "../../data/create-project.ts";
import { HubContext } from "../../data/hub-context.ts";
import { findProjects } from "../../data/projects.ts";
import { Exchange, RECOVER, type Services } from "../../sync/exchange.ts";
import { REFRESH_COPY, refreshCopy } from "../../sync/refresh-copy.ts";
import { authenticate } from "../authenticate.ts";
import { callTool } from "../call-tool.ts";
import type { Routes } from "../hub.ts";
import { repeatPurge } from "../repeat-purge.ts";
import { jsonOf } from "../requests.ts";

const WANTED = v.object({
  project: filledText(100),
  create: v.optional(v.object({ name: filledText(100), client: v.optional(text(100)) })),
});

/** What replicas call. */
export const syncRoutes: Routes = (app, hub) => {
  app.post("/api/sync/project", async (request) => {
    const actor = await authenticate(request, hub, "record");
    const { project, create } = parseInput(WANTED, Object(await jsonOf(request)));
    const context = new HubContext(hub.team, { actor, transport: "hub-api", operation: "link", project });
    const { database } = context;
    if (create && isProjectId(project) && (await findProjects(database, actor, project)).length === 0) {
      authorize(actor, { effect: "write", permission: "project:write" });
      screenInput(create);
      await database.atomically(async () => {
        await createHubProject(context, { ...create, id: project, documents: {} });
        await audit(database, { actor, action: "link", projectId: project, address: request.get("address") });
      });
    }
    const { id, name, copy } = await context.project();
    return request.json({ id, name, copy });
  });

  app.post("/api/sync/:project/copy", async (request) => {
    const actor = await authenticate(request, hub, "record");
    const refresh = parseInput(REFRESH, Object(await jsonOf(request, MAX_REQUEST_BYTES)));
    const project = request.req.param("project");
    const context = new HubContext(hub.team, { actor, transport: "hub-api", operation: REFRESH_COPY, project });
    return request.json(await refreshCopy(context, await context.project(), refresh, request.get("address")));
  });

  app.post("/api/sync/:project", async (request) => {
    const actor = await authenticate(request, hub, "record");
    const asked = parseInput(REQUEST, Object(await jsonOf(request, MAX_REQUEST_BYTES)));
    const caller = { actor, transport: "hub-api", project: request.req.param("project") } as const;
    const context = new HubContext(hub.team, { ...caller, operation: asked.recovery ? RECOVER : PUSH });
    const [project, address] = [await context.project(), request.get("address")];
    const runCall = async ({ name, input, key, baseCommit }: Call): Promise<Answer["reply"]> => {
      const tool = hub.tools.get(name);
      if (!tool || tool.scope)
        throw new PrecedentError("not_found", `The hub has no record tool ${JSON.stringify(name.slice(0, 100))}.`);
      const { outcome, envelope, text, isRepeat } = await callTool(
        hub,
        { ...caller, address, retryKey: key, baseCommit },
        name,
        tool,
        input,
      );
      // As the call's own failure, it would not send the replica offline.
      if ((envelope.error as { code?: string } | undefined)?.code === "database_unreachable")
        throw new PrecedentError("database_unreachable", "The hub's database does not answer, or its disk is full.");
      return { outcome, envelope, text: text(), repeated: isRepeat };
    };
    const services: Services = { runCall, repeatPurge: (record, purge) => repeatPurge(hub.team, record, purge, actor) };
    return request.json(await new Exchange(context, project, address).answer(asked, services));
  });
};
