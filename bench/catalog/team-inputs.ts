import { ADMIN } from "../../scripts/scratch-hub.ts";
import { after, type Inputs, nothing, type Scene } from "./scene.ts";

export function person({ fresh }: Pick<Scene, "fresh">) {
  const name = fresh();
  return { email: `${name}@example.com`, name };
}

async function newMember(scene: Scene) {
  const input = person(scene);
  await scene.call("add_member", input);
  return { member: input.email };
}

const outsider: Inputs[string] = after("remove_project_member", after("add_project_member", newMember));

export const TEAM_INPUTS: Inputs = {
  whoami: nothing,
  list_projects: nothing,
  create_project: ({ fresh }) => ({ name: fresh() }),
  update_project: ({ prose }) => ({ description: prose.words(8) }),
  async delete_project({ call, fresh }) {
    const name = fresh();
    await call("create_project", { name });
    return { project: name, confirm: name };
  },
  list_clients: nothing,
  create_client: ({ fresh }) => ({ slug: fresh() }),
  async update_client({ call, fresh }) {
    const slug = fresh();
    await call("create_client", { slug });
    return { client: slug, status: "paused" };
  },
  list_members: nothing,
  add_member: person,
  add_agent: person,
  invite_member: person,
  update_member: async (scene) => ({ ...(await newMember(scene)), role: "viewer" }),
  add_project_member: outsider,
  remove_project_member: after("add_project_member", newMember),
  create_reset_link: () => ({ member: ADMIN }),
  create_token: () => ({ scope: ["record"] }),
  list_tokens: nothing,
  revoke_token: async ({ call }) => ({ id: (await call("create_token", { scope: ["record"] })).id }),
  get_audit_log: nothing,
  // With an address, the hub would go on to call it while other tools are timed.
  set_webhook: () => ({ url: "" }),
  get_webhook: nothing,
};
