import { processTable } from "../../src/agents/supervisor/process-table.ts";

/** A process that has ended and only waits for its parent to notice is not running. */
export const isRunning = (pid) => processTable().some((row) => row.pid === pid);

export const childrenOf = (pid) => processTable().flatMap((row) => (row.parent === pid ? [row.pid] : []));
