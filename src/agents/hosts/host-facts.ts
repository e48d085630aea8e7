import type { Format } from "../harnesses/formats.ts";

/** The part of an adapter that the web app shows too, so it imports nothing of Node's. */
export interface HostFacts<Id extends string = string> {
  /** What users type and what is stored, such as the targets of a harness. It can never change. */
  id: Id;
  /** Its name in a sentence. */
  title: string;
  /** The kinds of harness that it takes. */
  harnessFormats: Format[];
  remote: RemoteSetup;
}

/** How a client is connected straight to a hub. */
export interface RemoteSetup {
  where: string;
  /** With `hasToken`, it sends the variable PRECEDENT_TOKEN as a bearer token. */
  snippet(name: string, url: string, hasToken: boolean): string;
  /** How it starts signing in, when it has no token. */
  signIn: string;
}

export function serversJson(name: string, server: object, key = "mcpServers"): string {
  return JSON.stringify({ [key]: { [name]: server } }, null, 2);
}

export function bearer(token: string): object {
  return { headers: { Authorization: `Bearer ${token}` } };
}
