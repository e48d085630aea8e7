import { createContext, use } from "react";
import { isInGit } from "../../src/record/replicas/git-copy/text.ts";
import type { ResultOf, ToolName } from "./client.ts";

export type Project = ResultOf<"list_projects">["projects"][number];

export interface Account {
  me: ResultOf<"whoami">["member"];
  /** The one that is open. A member who is in none yet has none. */
  project?: Project;
  projects: Project[];
  /** Whether the hub lets this member call a tool. It decides what to show; the hub enforces it. */
  can(tool: ToolName): boolean;
}

export const AccountContext = createContext<Account | undefined>(undefined);

export function useAccount(): Account {
  return use(AccountContext) as Account;
}

/** For a project's own pages, which are not shown without one. */
export function useSession(): Required<Account> {
  return useAccount() as Required<Account>;
}

const DECISION_WRITES: ToolName[] = [
  "propose_decision",
  "retire",
  "edit_proposal",
  "approve_triggers",
  "annotate_decision",
];
const RECORD_WRITES: ToolName[] = [
  ...DECISION_WRITES,
  "flag_question",
  "dismiss_question",
  "reopen_question",
  "undo",
  "restore",
  "resolve_conflict",
];

/** The account within a project, less the tools that could only change what the hub copies from git. */
export function accountIn(account: Account, project: Project | undefined): Account {
  const barred = project?.copy?.in_repo ? RECORD_WRITES : isInGit(project?.copy) ? DECISION_WRITES : [];
  return { ...account, project, can: (tool) => account.can(tool) && !barred.includes(tool) };
}

/** Where a project's pages are. Its name is used if that is plain and only its own. */
export function pathOf(project: Project, projects: Project[]): string {
  const namesakes = projects.filter(({ name }) => name.toLowerCase() === project.name.toLowerCase());
  return `/p/${namesakes.length === 1 && /^\w[\w.-]*$/.test(project.name) ? project.name : project.id}`;
}
