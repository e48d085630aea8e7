import { rememberUrl } from "../../data/sign-in/links.ts";
import type { Routes } from "../hub.ts";
import { pruneSignIns } from "./housekeeping.ts";
import { accountRoutes } from "./routes/account.ts";
import { consentRoutes } from "./routes/consent.ts";
import { oauthRoutes } from "./routes/oauth.ts";
import { sessionRoutes } from "./routes/session.ts";
import { welcomeRoutes } from "./routes/welcome.ts";

const PRUNE_INTERVAL_MS = 3_600_000;

export const signInRoutes: Routes = async (app, hub) => {
  for (const add of [welcomeRoutes, sessionRoutes, accountRoutes, consentRoutes, oauthRoutes]) await add(app, hub);
  await rememberUrl(hub.team);
  hub.every(PRUNE_INTERVAL_MS, "prune sign-ins", () => pruneSignIns(hub.team.database));
};
