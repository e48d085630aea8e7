import { hasCode } from "../../lib/errors.ts";

/** Whether a process other than this one has this id. */
export function isAnotherRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}
