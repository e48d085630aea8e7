import type { BoardTables } from "./tables/board.ts";
import type { DriveTables } from "./tables/drive.ts";
import type { GitCopyTables } from "./tables/git-copies.ts";
import type { HarnessTables } from "./tables/harnesses.ts";
import type { LineageTables } from "./tables/lineage.ts";
import type { MindmapChangeTables } from "./tables/mindmap-changes.ts";
import type { MindmapTables } from "./tables/mindmaps.ts";
import type { OperationTables } from "./tables/operations.ts";
import type { RecordTables } from "./tables/records.ts";
import type { SignInTables } from "./tables/sign-in.ts";
import type { TeamTables } from "./tables/team.ts";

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
  & GitCopyTables
  & { migrations: { name: string } };
