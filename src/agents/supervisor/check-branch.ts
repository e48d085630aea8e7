import type { DiffReport } from "../../record/review/check-changes.ts";
import type { AgentHub } from "./hub.ts";

/** Of JSON. The hub takes larger requests, but not much larger. */
const MAX_BATCH_BYTES = 3_000_000;

/** Has the hub check a diff of any size, some files at a time. A file too large for one request is checked by name. */
export async function checkBranch(hub: AgentHub, diff: string, repository: string | undefined): Promise<DiffReport> {
  const sizeOf = (text: string): number => Buffer.byteLength(JSON.stringify(text));
  const batches: { diff: string; size: number }[] = [];
  for (const whole of diff ? `${diff}\n`.split(/^(?=diff --git )/m) : []) {
    const file = sizeOf(whole) > MAX_BATCH_BYTES ? whole.slice(0, whole.indexOf("\n@@ ") + 1) : whole;
    const [last, size] = [batches.at(-1), sizeOf(file)];
    if (last && last.size + size <= MAX_BATCH_BYTES)
      Object.assign(last, { diff: last.diff + file, size: last.size + size });
    else batches.push({ diff: file, size });
  }
  const total: DiffReport = { files_changed: 0, rejected: [], doubtful: [], governing: [] };
  for (const batch of batches) {
    const {
      files_changed: changed,
      rejected,
      doubtful,
      governing,
    } = await hub.call("check_diff", { diff: batch.diff, repository });
    total.files_changed += changed;
    total.rejected.push(...rejected);
    total.doubtful.push(...doubtful);
    for (const finding of governing) {
      const earlier = total.governing.find(({ id }) => id === finding.id);
      if (!earlier) total.governing.push(finding);
      else
        Object.assign(earlier, {
          files: [...earlier.files, ...finding.files],
          file_count: earlier.file_count + finding.file_count,
        });
    }
  }
  return total;
}
