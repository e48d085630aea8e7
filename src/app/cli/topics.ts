import type { Offered } from "./command.ts";
import { findOffered, offeredNames } from "./offered.ts";

interface Topic {
  title: string;
  /** A command goes by its first word. A tool goes by the area of its permission, so a new one needs no entry here. */
  members: string;
}

/** By the word after `precedent help`, which is no command's name. */
export const TOPICS = {
  installing: {
    title: "Set up a repository and its agent hosts",
    members:
      "init import follow unfollow adopt setup serve hook status doctor config projects reconnect cursor-rule completion",
  },
  decisions: { title: "Check, record and review decisions", members: "record: ui" },
  upkeep: {
    title: "Look after the record",
    members: "sync log journal questions validate repair review annotate graph eval merge-file",
  },
  memories: { title: "Memories and conventions", members: "memory: convention:" },
  specs: { title: "Specs and planned changes", members: "sdd:" },
  code: { title: "Look up code", members: "code:" },
  sharing: { title: "Share a project through a hub", members: "auth link attach unlink" },
  tasks: { title: "The board, and agents that work on it", members: "board agent pr task: usage:" },
  harnesses: { title: "Shared skills, agents and hooks", members: "harness harness:" },
  files: { title: "The hub's drive", members: "drive drive:" },
  mindmaps: { title: "Mind maps", members: "mindmap:" },
  admin: { title: "Run a hub", members: "" },
} satisfies Record<string, Topic>;

export type TopicName = keyof typeof TOPICS;

export const TOPIC_NAMES = Object.keys(TOPICS) as TopicName[];

export async function offeredByTopic(): Promise<Map<TopicName, Offered[]>> {
  const topics = new Map(TOPIC_NAMES.map((name): [TopicName, Offered[]] => [name, []]));
  for (const name of offeredNames()) {
    const offered = (await findOffered(name.split(" "))) as Offered;
    const key = offered.tool ? offered.tool.permission.replace(/:.*/, ":") : (name.split(" ")[0] ?? "");
    topics.get(TOPIC_NAMES.find((topic) => TOPICS[topic].members.split(" ").includes(key)) ?? "admin")?.push(offered);
  }
  return topics;
}
