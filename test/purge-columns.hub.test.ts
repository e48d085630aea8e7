import { expect, test } from "vitest";
import { PURGED_COLUMNS } from "../src/hub/server/purge-project.ts";
import { contentsOf, startHub } from "./support/hub.ts";

/** The text columns that a purge leaves, by the reason why. One that can hold what a user wrote is purged instead. */
const EXEMPT = {
  "an id, time, hash, address or fixed word that the hub supplies": {
    acting: "member_id",
    audit: "id time member_id action project_id outcome credential address",
    board_columns: "project_id id status",
    boards: "project_id",
    branch_writes: "id run_id project_id tool",
    copied_files: "project_id kind",
    git_copies: "project_id earlier_commits digest stamp",
    clients: "id status created_at",
    counters: "name",
    deliveries: "id due_at",
    documents: "record_id folder hash",
    drive_blobs: "id project_id created_at",
    drive_chunks: "blob_id",
    drive_entries: "blob_id hash author_id updated_at id project_id kind trashed_with trashed_at",
    drive_versions: "blob_id hash author_id updated_at entry_id",
    drives: "project_id stamp",
    entries: "record_id time mark",
    events: "time body",
    harness_config_reviews: "id project_id author_id source_tool content_hash status created_at reviewer_id",
    harness_installs: "id version_id member_id target scope status time",
    harness_versions: "id harness_id status manifest_hash author_id created_at reviewer_id",
    harnesses: "id visibility audience project_id owner_id created_at",
    members: "id kind role created_at disabled_at",
    memberships: "member_id project_id",
    migrations: "name",
    mindmap_changes: "map_id author_id time",
    mindmap_nodes: "map_id",
    mindmaps: "id project_id author_id updated_at deleted_at",
    projects: "id client_id created_at",
    rate_windows: "key",
    records: "id epoch",
    retries: "member_id payload time",
    retrospectives: "id sprint_id member_id created_at",
    revisions: "record_id kind",
    pull_requests: "id task_id state",
    runs: "id task_id member_id claim_id token_id outcome started_at finished_at",
    sign_in_attempts: "id subject address time",
    sign_in_links: "hash purpose member_id expires_at",
    sprints: "id project_id status created_at starts_at ends_at",
    supervisors: "project_id member_id seen_at alive_until",
    task_entries: "id task_id kind created_at member_id run_id",
    task_links: "task_id kind",
    tasks: `id project_id column_id created_by created_at updated_at due_date parent_id sprint_id deleted_at claim_id
      claimed_by claim_expires_at`,
    tokens: "id member_id hash scopes project_id created_at expires_at revoked_at used_at",
    usage: "id project_id member_id time task_id",
    lineage: "record_id mark",
    visits: "member_id record_id time",
  },
  "a name that clients find something by, so that changing it would cut them off": {
    audit: "actor",
    boards: "prefix",
    clients: "slug",
    entries: "receipt_id",
    git_copies: "copy",
    harness_versions: "version",
    harnesses: "slug",
    members: "email",
    projects: "name name_key",
    retries: "key",
    supervisors: "id",
  },
  "the hub's own settings and credentials, which have to stay exact": {
    hub_settings: "name value",
    sign_in_settings: "name value",
    auth_users: "id email image createdAt updatedAt",
  },
};
/** The sign-in library defines these, and no tool writes to them. */
const SIGN_IN_TABLE = /^(?:oauth_|auth_(?!users))/;

test("every text column of the hub is either purged or exempt for a reason", async () => {
  const { team } = await startHub();
  const live = (await team.database.introspection.getTables())
    .filter(({ name }) => !SIGN_IN_TABLE.test(name))
    .flatMap(({ name: table, columns }) =>
      columns.flatMap(({ name, dataType }) => (/int|real|double|float/i.test(dataType) ? [] : `${table}.${name}`)),
    );
  const exempt = Object.values(EXEMPT)
    .flatMap(Object.entries)
    .flatMap(([table, names]) => names.split(/\s+/).map((name) => `${table}.${name}`));

  expect(live.sort()).toEqual([...PURGED_COLUMNS, ...exempt].sort());
});

test("a purge reaches what belongs to no project, a column's owner and the keys of a config", async () => {
  const { admin, team } = await startHub();
  const secret = "swordfish-paste";
  await admin.call("add_member", { email: "qa@agents.example", name: secret, agent: secret, description: secret });
  await admin.call("create_token", { name: secret, scope: ["record"] });
  await admin.call("create_client", { slug: "acme", name: secret });
  await admin.call("set_workflow", {
    columns: [
      { name: "To do", status: "todo", owner: secret },
      { name: "Done", status: "done" },
    ],
  });
  await admin.call("submit_harness_config_review", {
    source_tool: "codex",
    file_name: "config.toml",
    config: { [secret]: secret },
  });

  await admin.call("purge", { secret });

  const holding = Object.entries(await contentsOf(team.database)).filter(([, rows]) => `${rows}`.includes(secret));
  expect(holding).toEqual([]);
});
