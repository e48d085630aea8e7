import { notifyManager, type Query, QueryClient } from "@tanstack/react-query";
import type * as v from "valibot";
import type { Catalog } from "../../src/app/catalog/catalog.ts";
import { hasUnsavedWork } from "../ui/drafts.ts";
import { IS_LOCAL, SERVER_NAME, withLocalKey } from "./local.ts";

export type ToolName = keyof Catalog;
type ToolOf<Name extends ToolName> = Awaited<ReturnType<Catalog[Name]>>["default"];
export type InputOf<Name extends ToolName> = v.InferInput<ToolOf<Name>["input"]> & { project?: string };
export type ResultOf<Name extends ToolName> = Awaited<ReturnType<ToolOf<Name>["run"]>> & {
  problems?: { path: string; reason: string }[];
};

export class HubError extends Error {
  readonly code: string;
  readonly guidance: string | undefined;
  /** The hub is away, busy or at fault, which says nothing about what was asked for. */
  readonly isPassing: boolean;
  /** Some refusals say more here, beside the error. */
  readonly envelope: unknown;

  constructor(
    { code, reason, guidance }: { code: string; reason: string; guidance?: string },
    status: number,
    envelope?: unknown,
  ) {
    super(reason);
    this.code = code;
    this.guidance = guidance;
    this.envelope = envelope;
    this.isPassing = code === "unreachable" || status === 401 || status === 429 || status >= 500;
  }
}

export const isPassing = (error: unknown): boolean => error instanceof HubError && error.isPassing;

const AFTER_FAILURE_MS = 5000;

/** A `refetchInterval`. After a failure, the event that made it read will not come again. */
export function readsEvery(milliseconds?: number) {
  return ({ state }: { state: { error: Error | null } }) => (isPassing(state.error) ? AFTER_FAILURE_MS : milliseconds);
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The change feed says when something is out of date.
    queries: {
      staleTime: 60_000,
      networkMode: "always",
      refetchInterval: readsEvery(),
      retry: (failures, error) => failures < 2 && isPassing(error),
    },
  },
});

/** Resolves once the screen shows answers that were asked for after this call. */
export async function readAgain(predicate?: (query: Query) => boolean): Promise<void> {
  // A read that is under way may have been answered before the change. Cancelling it would let down whoever waits for it.
  const underWay = queryClient.getQueryCache().findAll({ fetchStatus: "fetching", predicate });
  await Promise.allSettled(underWay.map(({ promise }) => promise));
  await queryClient.invalidateQueries({ predicate }, { cancelRefetch: false });
  await new Promise<void>((resolve) => notifyManager.schedule(resolve));
}

/** As `readAgain`, but throws if some of the screen is still out of date. */
export async function readAfresh(): Promise<void> {
  await readAgain();
  const onScreen = queryClient.getQueryCache().findAll({ type: "active" });
  const failure = onScreen.map(({ state }) => state.error).find(isPassing);
  if (failure) throw failure;
}

interface Success<Envelope> {
  envelope: Envelope;
  /** It is the result of an earlier write under the same key. */
  repeated?: boolean;
}

/** For reads. A write goes through `sendWrite`. */
export function callTool<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<ResultOf<Name>> {
  return request(`/api/tools/${name}`, { ...posting(input), signal });
}

export function callWithKey<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  key: string,
  signal: AbortSignal,
): Promise<Success<ResultOf<Name>>> {
  return exchange(`/api/tools/${name}`, { ...posting(input, { "idempotency-key": key }), signal });
}

function posting(input: object, headers = {}): RequestInit {
  return { method: "POST", headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(input) };
}

/** The envelope that the hub answers with. */
export async function request<Envelope>(path: string, init?: RequestInit): Promise<Envelope> {
  return (await exchange<Envelope>(path, init)).envelope;
}

/** Someone who is not signed in is sent to do so, and brought back. */
async function exchange<Envelope>(path: string, init?: RequestInit): Promise<Success<Envelope>> {
  const response = await fetch(path, withLocalKey(init)).catch(() => undefined);
  if (response?.status === 401 && !hasUnsavedWork()) {
    location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
    return new Promise(() => {});
  }
  const reply = await response?.json().catch(() => undefined);
  if (reply?.outcome === "ok") return reply;
  throw failureIn(reply, response?.status ?? 0);
}

type Failed = { envelope?: { error?: ConstructorParameters<typeof HubError>[0] } } | null | undefined;

export function failureIn(reply: Failed, status: number): HubError {
  return new HubError(status === 401 ? SIGNED_OUT : (reply?.envelope?.error ?? UNREACHABLE), status, reply?.envelope);
}

const UNREACHABLE = {
  code: "unreachable",
  reason: `${SERVER_NAME} did not answer.`,
  guidance: IS_LOCAL ? "Check that `precedent ui` still runs." : "Check your connection and try again.",
};
const SIGNED_OUT = {
  code: "signed_out",
  reason: "You have been signed out.",
  guidance: `${IS_LOCAL ? "Open a new link from `precedent ui`" : "Sign in again"} in another tab, then try again here.`,
};
