import {
  Activity,
  Blocks,
  BookCheck,
  Brain,
  CalendarRange,
  ChartColumn,
  CircleHelp,
  FileText,
  FolderOpen,
  GitCommitHorizontal,
  HardDrive,
  Inbox,
  KeyRound,
  type LucideIcon,
  MessageSquareWarning,
  Network,
  Plug,
  Scale,
  ScrollText,
  Search,
  ShieldQuestion,
  SquareKanban,
  Users,
  Waypoints,
  Workflow,
} from "lucide-react";
import { type ComponentType, createElement } from "react";
import type { ToolName } from "./api/client.ts";
import { IS_LOCAL } from "./api/local.ts";
import type { Project } from "./api/session.ts";
import { PageLoading } from "./shell/page-loading.tsx";
import { deferred } from "./ui/deferred.tsx";

export interface PageEntry {
  /** A wouter pattern, below the project's own path. Its start, up to the first parameter, is where links lead. */
  path: string;
  Page: ComponentType;
  /** Lists it in the sidebar and the palette. `key` follows G. `needs` hides it from who may not call that tool. */
  nav?: {
    group: "top" | "Record" | "This checkout" | "Work" | "Settings";
    title: string;
    icon: LucideIcon;
    key?: string;
    needs?: ToolName;
    /** It is about the whole hub, and so opens without a project too. */
    isHubWide?: boolean;
  };
}

const page = (path: string, load: () => Promise<{ default: ComponentType }>, nav?: PageEntry["nav"]): PageEntry => ({
  path,
  Page: deferred(async () => (await load()).default, createElement(PageLoading)),
  nav,
});

/** In the sidebar's order. Each is a file of its own, loaded on the first visit. */
// biome-ignore format: one page a line
const RECORD_PAGES: PageEntry[] = [
  page("/inbox/:item?", () => import("./inbox/inbox-page.tsx"), { group: "top", title: "Inbox", icon: Inbox, key: "i" }),
  page("/search", () => import("./search/search-page.tsx"), { group: "top", title: "Search", icon: Search, key: "f" }),
  page("/check", () => import("./decisions/check-page.tsx"), { group: "top", title: "Check an approach", icon: ShieldQuestion, key: "c" }),

  // Record
  page("/decisions", () => import("./decisions/decisions-page.tsx"), { group: "Record", title: "Decisions", icon: Scale, key: "d" }),
  page("/decisions/:number", () => import("./decisions/decision-page.tsx")),
  page("/graph", () => import("./graph/graph-page.tsx"), { group: "Record", title: "Graph", icon: Waypoints, key: "g" }),
  page("/questions/:id?", () => import("./questions/questions-page.tsx"), { group: "Record", title: "Questions", icon: CircleHelp, key: "q" }),
  page("/conventions/:id?", async () => ({ default: (await import("./entries/entries-page.tsx")).ConventionsPage }), { group: "Record", title: "Conventions", icon: BookCheck, key: "v" }),
  page("/memories/:id?", async () => ({ default: (await import("./entries/entries-page.tsx")).MemoriesPage }), { group: "Record", title: "Memories", icon: Brain, key: "m" }),
  page("/specs/*?", () => import("./specs/specs-page.tsx"), { group: "Record", title: "Specs", icon: FileText, key: "p" }),
  page("/activity", () => import("./activity/activity-page.tsx"), { group: "Record", title: "Activity", icon: Activity, key: "a" }),
];

// biome-ignore format: one page a line
const LOCAL_PAGES: PageEntry[] = [
  page("/findings", () => import("./local/findings-page.tsx"), { group: "This checkout", title: "Findings", icon: GitCommitHorizontal, key: "h" }),
  page("/why", () => import("./local/why-page.tsx"), { group: "This checkout", title: "What agents were told", icon: MessageSquareWarning, key: "w" }),
];

// biome-ignore format: one page a line
const HUB_PAGES: PageEntry[] = [
  // Work
  page("/board/:task?", () => import("./board/board-page.tsx"), { group: "Work", title: "Board", icon: SquareKanban, key: "b" }),
  page("/sprints", () => import("./board/sprints-page.tsx"), { group: "Work", title: "Sprints", icon: CalendarRange }),
  page("/drive", () => import("./drive/drive-page.tsx"), { group: "Work", title: "Drive", icon: HardDrive, key: "r", needs: "list_files" }),
  page("/maps", () => import("./mindmaps/maps-page.tsx"), { group: "Work", title: "Mind maps", icon: Network, key: "n", needs: "list_mindmaps" }),
  page("/maps/:map", () => import("./mindmaps/map-page.tsx")),
  page("/harnesses/:id?/:version?", () => import("./harnesses/harnesses-page.tsx"), { group: "Work", title: "Harnesses", icon: Blocks, key: "h" }),

  // Settings
  page("/settings/members", () => import("./settings/members-page.tsx"), { group: "Settings", title: "Members", icon: Users, key: "s", isHubWide: true }),
  page("/settings/workflow", () => import("./board/workflow-page.tsx"), { group: "Settings", title: "Workflow", icon: Workflow }),
  page("/settings/usage", () => import("./board/usage-page.tsx"), { group: "Settings", title: "Usage", icon: ChartColumn, key: "u" }),
  page("/settings/connect", () => import("./settings/connect-page.tsx"), { group: "Settings", title: "Connect", icon: Plug }),
  page("/settings/tokens", () => import("./settings/tokens-page.tsx"), { group: "Settings", title: "Tokens", icon: KeyRound, isHubWide: true }),
  page("/settings/project", () => import("./settings/project-page.tsx"), { group: "Settings", title: "Project", icon: FolderOpen }),
  page("/settings/audit", () => import("./settings/audit-page.tsx"), { group: "Settings", title: "Audit log", icon: ScrollText, needs: "get_audit_log", isHubWide: true }),
];

export function pagesFor(project: Project | undefined): PageEntry[] {
  return [...RECORD_PAGES, ...(IS_LOCAL ? LOCAL_PAGES : HUB_PAGES)].filter(({ nav }) => project || nav?.isHubWide);
}

export function hrefOf({ path }: PageEntry): string {
  return path.replace(/\/[:*].*/, "");
}
