import type { TeamDatabase } from "./database/team-database.ts";
import { createBoard } from "./migrations/board.ts";
import { createDrive } from "./migrations/drive.ts";
import { createGitCopies } from "./migrations/git-copies.ts";
import { createHarnesses } from "./migrations/harnesses.ts";
import { createLineage } from "./migrations/lineage.ts";
import { createMindmapChanges } from "./migrations/mindmap-changes.ts";
import { createMindmaps } from "./migrations/mindmaps.ts";
import { createOperations } from "./migrations/operations.ts";
import { createPullRequests } from "./migrations/pull-requests.ts";
import { createRecords } from "./migrations/records.ts";
import { createSignIn } from "./migrations/sign-in.ts";
import { addSprintResults } from "./migrations/sprint-results.ts";
import { createTeam } from "./migrations/team.ts";
import { indexWaitingTasks } from "./migrations/waiting-tasks.ts";

/** In the order they run. One that has been released is never edited: a change is a new migration. */
export const MIGRATIONS: Record<string, (database: TeamDatabase) => Promise<void>> = {
  team: createTeam,
  records: createRecords,
  operations: createOperations,
  drive: createDrive,
  mindmaps: createMindmaps,
  "sign-in": createSignIn,
  harnesses: createHarnesses,
  board: createBoard,
  "waiting-tasks": indexWaitingTasks,
  "mindmap-changes": createMindmapChanges,
  lineage: createLineage,
  "pull-requests": createPullRequests,
  "git-copies": createGitCopies,
  "sprint-results": addSprintResults,
};
