import { endLapsedClaims } from "../../board/claims.ts";
import type { Routes } from "../hub.ts";

const SWEEP_INTERVAL_MS = 1000;

export const boardChores: Routes = (_app, hub) => {
  hub.every(SWEEP_INTERVAL_MS, "claims", () => endLapsedClaims(hub.team));
};
