import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./badge.tsx";
import { type Explained, explain } from "./explain.ts";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What to do next, in a sentence. */
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Notice({ tone = "grey", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <div className="notice" data-tone={tone} role={tone === "red" ? "alert" : undefined}>
      {children}
    </div>
  );
}

export function Failure({ error }: { error: Explained }) {
  return <Notice tone="red">{explain(error)}</Notice>;
}

/** The files that a tool could not read, which may be why something is missing from a list. */
export function Problems({ problems }: { problems: { path: string; reason: string }[] | undefined }) {
  if (!problems) return null;
  return (
    <div className="padded">
      <Notice tone="amber">{problems.map(({ path, reason }) => `${path} needs mending. ${reason}`).join("\n")}</Notice>
    </div>
  );
}

/** Stays invisible for a moment, so that a quick answer does not flicker. */
export function Loading() {
  return (
    <p className="loading" aria-busy>
      Loading…
    </p>
  );
}

/** What it reads is not there, or no longer: `data` may still hold what was read before. */
export function isMissing({ error }: { error: Explained | null }): boolean {
  return error?.code === "not_found";
}

/** Shows a query's data, or else that it is loading or why it failed. A passing failure leaves the data, and any form in it. */
export function Loaded<Data>({ query, children }: { query: UseQueryResult<Data>; children(data: Data): ReactNode }) {
  const error: Explained | null = query.error;
  if (query.data !== undefined && (!error || error.isPassing)) return children(query.data);
  if (!error) return <Loading />;
  const isGone = isMissing(query);
  return (
    <Empty icon={isGone ? SearchX : CircleAlert} title={isGone ? "Not found" : "This could not be loaded"}>
      {isGone ? `${error.message} Check the address, or search for it.` : explain(error)}
    </Empty>
  );
}
