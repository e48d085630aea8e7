import type { TeamDatabase } from "./database/team-database.ts";
import { type BoardTables, createBoard } from "./migrations/board.ts";
import { createDrive, type DriveTables } from "./migrations/drive.ts";
import { createHarnesses, type HarnessTables } from "./migrations/harnesses.ts";
import { createLineage, type LineageTables } from "./migrations/lineage.ts";
import { createMindmapChanges, type MindmapChangeTables } from "./migrations/mindmap-changes.ts";
import { createMindmaps, type MindmapTables } from "./migrations/mindmaps.ts";
import { createOperations, type OperationTables } from "./migrations/operations.ts";
import { createRecords, type RecordTables } from "./migrations/records.ts";
import { createSignIn, type SignInTables } from "./migrations/sign-in.ts";
import { createTeam, type TeamTables } from "./migrations/team.ts";
import { indexWaitingTasks } from "./migrations/waiting-tasks.ts";

/** Every table. A feature adds its own line here and in `MIGRATIONS`. */
// biome-ignore format: one feature a line
export type Schema =
  & TeamTables
  & RecordTables
  & LineageTables
  & DriveTables
  & MindmapTables
  & MindmapChangeTables
  & OperationTables
  & SignInTables
  & HarnessTables
  & BoardTables
  & { migrations: { name: string } };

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
};
