import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import type { Home } from "../../core/projects/home.ts";
import type { HookEvent } from "../hosts/hook-events.ts";
import type { HookPayload } from "../hosts/hook-protocol.ts";
import type { AdviceAndWarnings } from "./advise.ts";
import { WORKER_FLAG } from "./hook.ts";

/** Runs the hook in a process of its own, which shares no pipe with the host and may outlive this one. */
export async function askWorker(event: HookEvent, payload: HookPayload, home: Home): Promise<AdviceAndWarnings> {
  const args = [process.argv[1] as string, "hook", event.name, "--home", home.path, WORKER_FLAG];
  const worker = spawn(process.execPath, args, { detached: true, windowsHide: true });
  const failed = new Promise<never>((_, reject) => {
    worker.on("error", reject);
    worker.stdin.on("error", reject);
  });
  worker.stdin.end(JSON.stringify(payload));
  const [answer, failure] = await Promise.race([failed, Promise.all([text(worker.stdout), text(worker.stderr)])]);
  if (!answer) throw new Error(failure.trim() || "Its worker ended without an answer.");
  return JSON.parse(answer);
}
