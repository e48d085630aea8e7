import { useSyncExternalStore } from "react";
import { keepOpenFor } from "../ui/drafts.ts";
import { explain } from "../ui/explain.ts";
import { failureIn, readAgain } from "./client.ts";
import { newKey, turnsOutSaved } from "./writes.ts";

export interface Upload {
  path: string;
  file: File;
  /** The version that it replaces. */
  base?: number;
  /** The task that it is attached to. It then replaces nothing: the hub finds a free name. */
  task?: string;
  /** That of an earlier try, which may have been saved. */
  retryKey?: string;
}

export interface Transfer extends Upload {
  key: number;
  retryKey: string;
  project: string;
  request: XMLHttpRequest;
  sent: number;
  failure?: string;
}

// Kept outside any page, so that they go on, and stay in view, wherever the reader goes.
let transfers: Transfer[] = [];
let queue: Promise<unknown> = Promise.resolve();
let count = 0;
const listeners = new Set<() => void>();

function publish(next = [...transfers]): void {
  transfers = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Those that are waiting, under way or failed. */
export function useTransfers(): Transfer[] {
  return useSyncExternalStore(subscribe, () => transfers);
}

/** Sends files one after another. A failed transfer can be passed again, and is saved once. */
export function upload(project: string, uploads: Upload[]): void {
  const fresh = { project, sent: 0, failure: undefined };
  const added = uploads.map((one) => ({
    ...one,
    ...fresh,
    retryKey: one.retryKey ?? newKey(),
    request: new XMLHttpRequest(),
    key: count++,
  }));
  publish([...transfers, ...added]);
  queue = keepOpenFor(
    queue.then(async () => {
      for (const transfer of added) if (transfers.includes(transfer)) await put(transfer);
      void readAgain();
    }),
  );
}

export function dismiss(transfer: Transfer): void {
  transfer.request.abort();
  publish(transfers.filter((one) => one !== transfer));
}

/** Not `fetch`, which says nothing of how much it has sent. */
async function put(transfer: Transfer): Promise<void> {
  const { request, project, path, file, base, retryKey, task = "" } = transfer;
  request.open("PUT", `/api/drive?${new URLSearchParams({ project, path, base_version: String(base ?? ""), task })}`);
  request.setRequestHeader("idempotency-key", retryKey);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded }) => {
    transfer.sent = loaded;
    publish();
  };
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  if (request.response?.outcome === "ok") return dismiss(transfer);
  const failure = failureIn(request.response, request.status);
  transfer.failure = explain(failure);
  publish();
  if (failure.isPassing && transfers.includes(transfer)) void turnsOutSaved(retryKey, () => dismiss(transfer));
}
