export interface HarnessTables {
  harnesses: {
    id: string;
    slug: string;
    name: string;
    description: string | null;
    visibility: "org" | "project" | "private";
    /** Who shares the slug's namespace: `org`, the project's id or the owner's. */
    audience: string;
    project_id: string | null;
    owner_id: string;
    created_at: string;
  };
  /** Only the status and the verdict's columns are ever updated. */
  harness_versions: {
    id: string;
    harness_id: string;
    version: string;
    status: "proposed" | "published" | "rejected";
    manifest: string;
    manifest_hash: string;
    /** What lists show of the manifest, as JSON, so that they need not read it. */
    summary: string;
    author_id: string;
    created_at: string;
    reviewer_id: string | null;
    reason: string | null;
  };
  harness_installs: {
    id: string;
    version_id: string;
    member_id: string;
    target: string;
    scope: string;
    status: "installed" | "failed" | "uninstalled";
    time: string;
  };
  harness_config_reviews: {
    id: string;
    project_id: string | null;
    author_id: string;
    source_tool: string;
    file_name: string;
    /** JSON, as is `report`. */
    config: string;
    report: string;
    content_hash: string;
    status: "pending" | "approved" | "rejected";
    created_at: string;
    reviewer_id: string | null;
    reason: string | null;
  };
}
