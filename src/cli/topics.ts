import type { Offered } from "./command.ts";
import { findOffered, offeredNames } from "./offered.ts";

/** A tool goes by the area of its permission, so a new one needs no entry here. A command goes by its first word. */
const TOPICS: Record<string, string> = {
  "Set up": "init import adopt setup serve hook status doctor config projects reconnect cursor-rule completion",
  "Decisions and context": "record:",
  "Look after the record": "sync log journal questions validate repair review graph eval merge-file",
  "Memories and conventions": "memory: convention:",
  Specs: "sdd:",
  Code: "code:",
  "Work with a hub": "auth link attach unlink",
  "Board and agents": "board agent task: usage:",
  Harnesses: "harness harness:",
  Drive: "drive drive:",
  "Mind maps": "mindmap:",
};
const REMAINING_TOPIC = "Run a hub";

export async function offeredByTopic(): Promise<Map<string, Offered[]>> {
  const topics = new Map([...Object.keys(TOPICS), REMAINING_TOPIC].map((title): [string, Offered[]] => [title, []]));
  for (const name of offeredNames()) {
    const offered = (await findOffered(name.split(" "))) as Offered;
    const key = offered.tool ? offered.tool.permission.replace(/:.*/, ":") : (name.split(" ")[0] ?? "");
    const title = Object.keys(TOPICS).find((one) => TOPICS[one]?.split(" ").includes(key));
    topics.get(title ?? REMAINING_TOPIC)?.push(offered);
  }
  return topics;
}
