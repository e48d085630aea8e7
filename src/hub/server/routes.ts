import type { Routes } from "./hub.ts";
import { apiRoutes } from "./routes/api.ts";
import { boardChores } from "./routes/board.ts";
import { driveRoutes } from "./routes/drive.ts";
import { eventRoutes } from "./routes/events.ts";
import { monitoringRoutes } from "./routes/monitoring.ts";
import { syncRoutes } from "./routes/sync.ts";
import { webRoutes } from "./routes/web.ts";
import { signInRoutes } from "./sign-in/routes.ts";

/** The hub's own routes. Of two routes that match a request, the earlier answers. */
// biome-ignore format: one feature a line
export const ROUTES: Routes[] = [
  monitoringRoutes,
  webRoutes,
  apiRoutes,
  eventRoutes,
  driveRoutes,
  boardChores,
  syncRoutes,
  signInRoutes,
];
