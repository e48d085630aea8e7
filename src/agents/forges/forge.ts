export const FORGE_KINDS = ["github", "gitlab"] as const;
export type ForgeKind = (typeof FORGE_KINDS)[number];

/** A repository on a forge. It holds no credential, so it can be stored. */
export interface ForgeRepository {
  kind: ForgeKind;
  /** Such as `https://github.com`. */
  origin: string;
  /** Such as `acme/app`. */
  path: string;
  /** The path of the fork that branches are pushed to. */
  fork?: string;
}

export interface Account {
  id: number;
  login: string;
  /** Absent where the forge must be asked. */
  isBot?: boolean;
}

export interface Issue {
  url: string;
  title: string;
  body: string;
  author: string | undefined;
}

export interface PullRequest {
  url: string;
  number: number;
  state: "open" | "merged" | "closed";
  branch: string;
  body: string;
  /** Who merged or closed it, where the forge says. */
  endedBy?: Account;
}

export interface Draft {
  branch: string;
  base: string;
  title: string;
  body: string;
}

export interface Comment {
  id: number;
  /** Absent for a deleted account. */
  author: Account | undefined;
  body: string;
  time: string;
  path?: string;
  line?: number;
}

/** One repository, through the user's own `gh` or `glab`. A GitLab merge request is a pull request here. */
export interface Forge {
  readonly repository: ForgeRepository;
  /** The path that the repository has now. A forge goes on answering at its former ones. */
  currentPath(): Promise<string>;
  issue(number: number): Promise<Issue>;
  pullRequest(number: number): Promise<PullRequest>;
  /** The open one from our own branch of that name, and never a stranger's. */
  findOpen(branch: string): Promise<PullRequest | undefined>;
  openDraft(draft: Draft): Promise<PullRequest>;
  setBody(number: number, body: string): Promise<void>;
  /** Anybody's comments and reviews, without those that are unsent, withdrawn or known to be resolved. */
  comments(number: number): Promise<Comment[]>;
  /** Those that this login wrote below the pull request. */
  ownComments(number: number): Promise<Comment[]>;
  /** Replaces the comment `id`, or adds one. */
  writeComment(number: number, body: string, id?: number): Promise<void>;
  /** Whether it is a person's, and can push to the repository. */
  isWriter(account: Account): Promise<boolean>;
}
