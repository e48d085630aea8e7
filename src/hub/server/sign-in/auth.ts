import type { Hub } from "../hub.ts";
import type { createAuth } from "./create-auth.ts";

export type Auth = Awaited<ReturnType<typeof createAuth>>;

const instances = new WeakMap<Hub, Promise<Auth>>();

/** better-auth is loaded by the first request that needs it, which one with a bearer token never does. */
export function authOf(hub: Hub): Promise<Auth> {
  let auth = instances.get(hub);
  if (!auth) {
    auth = import("./create-auth.ts").then(({ createAuth }) => createAuth(hub));
    auth.catch(() => instances.delete(hub));
    instances.set(hub, auth);
  }
  return auth;
}

/** What better-auth returned, or nothing if it turned the request down. */
export async function unlessRefused<Result>(call: Promise<Result>): Promise<Result | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof Error && "statusCode" in error && Number(error.statusCode) < 500) return undefined;
    throw error;
  }
}
