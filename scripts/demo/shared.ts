import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildManifest } from "../../src/agents/harnesses/local/build.ts";
import type { ScratchHub } from "../scratch-hub.ts";
import type { Cast } from "./record.ts";

const FILES = {
  "runbooks/on-sale-day.md": `# On-sale day

1. At 09:30, stop any backfill and check that the job queue is empty.
2. At 10:00, watch the rate of holds and the payment provider's errors.
3. Once the event has sold out, compare seats sold with tickets issued.
`,
  "venues/arena-blocks.csv": "block,rows,seats\nFloor,40,1600\nLower tier,28,5200\nUpper tier,22,4100\n",
};

const OUTLINE = `# Waitlist

- Joining
  - One place per buyer and event
  - Show the buyer their place
- Offering a seat [[D009]]
  > An offer is a hold with a longer expiry.
  - Email the next buyer [[D004]]
  - Pass it on after an hour
- Venues [[file:venues/arena-blocks.csv]]
  - Turn it off for an event
`;

const REVIEWER = `---
name: migration-reviewer
description: Checks that a migration can run during an on-sale
---

Read the migration. Report each statement that rewrites a table or holds a lock for long, and say how to split it.
`;

/** Something on the drive, a mind map and a harness. */
export async function fillShared(hub: ScratchHub, { admin }: Cast): Promise<void> {
  for (const [path, content] of Object.entries(FILES)) await admin("save_file", { path, content });
  await admin("create_mindmap", { outline: OUTLINE });

  const slug = "migration-reviewer";
  const file = join(hub.machine.root, `${slug}.md`);
  writeFileSync(file, REVIEWER);
  const { manifest } = buildManifest(file, { format: "agent", targets: ["claude", "codex"], source: "box-office" });
  await admin("create_harness", { slug, name: "Migration reviewer", description: "Finds locks before buyers do" });
  await admin("publish_harness_version", { harness_id: slug, version: "1.0.0", manifest });
}
