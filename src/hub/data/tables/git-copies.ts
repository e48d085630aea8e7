export interface GitCopyTables {
  /** For a project whose decisions are in git. The row stays if they move out, so that no stale clone starts it again. */
  git_copies: {
    project_id: string;
    /** JSON of a `GitCopy`. */
    copy: string;
    /** The commits that it was of before, newest first, separated by spaces. */
    earlier_commits: string;
    /** The sender's digest of the files. */
    digest: string;
    /** Changes whenever `copied_files` do. */
    stamp: string;
  };
  /** The files of followed logs. A record in a repository is copied into the project's record instead. */
  copied_files: { project_id: string; path: string; kind: "adr" | "triggers"; text: string; arrival: number };
  /** Calls of a run's model that the copy could not take, for its supervisor to make on the run's branch. */
  branch_writes: { id: string; run_id: string; project_id: string; tool: string; input: string };
}
