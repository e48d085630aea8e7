import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { spareSecondClick } from "../ui/double-click.ts";
import { explain } from "../ui/explain.ts";
import { toast, toastFailure } from "../ui/toast.tsx";
import { callTool, HubError, type InputOf, type ResultOf, readAgain, readsEvery, type ToolName } from "./client.ts";
import { useAccount } from "./session.ts";
import { sendWrite, type WriteOptions } from "./writes.ts";

export interface ReadOptions {
  enabled?: boolean;
  /** Shows the last result while one for new arguments is on its way, as a search box wants. */
  keepPrevious?: boolean;
  /** Keeps nothing once off screen, so that every visit reads afresh. */
  isForgotten?: boolean;
  /** The starts of the event types that make it read again, such as `record.`. By default every event does. */
  changesWith?: string[];
  /** Also reads again this often, for what changes without an event. */
  everyMs?: number;
}

/** For what depends on the record alone. */
export const ON_RECORD: ReadOptions = { changesWith: ["record."] };

/** Reads with a tool, in the current project, and stays up to date. */
export function useTool<Name extends ToolName>(
  name: Name,
  given: InputOf<Name>,
  options?: ReadOptions,
): UseQueryResult<ResultOf<Name>> {
  return useHubTool(name, { project: useAccount().project?.id, ...given }, options);
}

/** As `useTool`, with exactly these arguments: for what spans the hub's projects. */
export function useHubTool<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  { enabled, keepPrevious, isForgotten, changesWith, everyMs }: ReadOptions = {},
): UseQueryResult<ResultOf<Name>> {
  return useQuery({
    queryKey: [name, input],
    queryFn: ({ signal }) => callTool(name, input, signal),
    enabled,
    refetchInterval: readsEvery(everyMs),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    gcTime: isForgotten ? 0 : undefined,
    meta: { changesWith },
  });
}

/** These manage the hub. To them `project` says what to grant or to change, so it is never implied. */
type HubWrite = Extract<
  ToolName,
  `${string}_${"member" | "agent" | "token" | "reset_link" | "project" | "client" | "webhook"}`
>;

type Write<Names extends ToolName> = <Name extends Names>(
  name: Name,
  input: InputOf<Name>,
  options?: WriteOptions,
) => Promise<ResultOf<Name>>;

let writesUnderWay = 0;
let repliesAwaited = 0;
const listeners = new Set<() => void>();

function countAwaited(step: number): void {
  repliesAwaited += step;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** The change feed can show a write before its reply comes, and the reply may never come. */
export const useAwaitsReply = (): boolean => useSyncExternalStore(subscribe, () => repliesAwaited > 0);

/** While rendering, this tells the reader's own change from someone else's. */
export const isWriting = (): boolean => writesUnderWay > 0;

/** Writes with exactly these arguments. It resolves once the screen shows the result, and throws a refusal. */
export const writeToHub: Write<ToolName> = async (name, input, options) => {
  spareSecondClick();
  writesUnderWay++;
  countAwaited(1);
  let isAnswered = false;
  try {
    const result = await sendWrite(name, input, options);
    isAnswered = true;
    countAwaited(-1);
    await readAgain();
    return result;
  } catch (error) {
    // It may be saved all the same, and no event tells of a new token or member.
    if (error instanceof HubError && ["unreachable", "already_done"].includes(error.code)) void readAgain();
    throw error;
  } finally {
    writesUnderWay--;
    if (!isAnswered) countAwaited(-1);
  }
};

/** As `writeToHub`, for what lies inside the current project. */
export function useWrite(): Write<Exclude<ToolName, HubWrite>> {
  const project = useAccount().project?.id;
  return (name, input, options) => writeToHub(name, { project, ...input }, options);
}

/** For a write outside a form: shows its failure, or `done`, as a toast. */
export function report(write: Promise<unknown>, done?: string): Promise<void> {
  return write.then(
    () => (done ? toast(done) : undefined),
    (error: Error) => toastFailure(explain(error), error),
  );
}
