import type { Obstacle } from "./host-setup.ts";

/** We edit JSON with comments, but Claude Code and Codex skip such a file without a word. */
export function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function strictJsonObstacles(host: string, file: string, text: string): Obstacle[] {
  if (!text.includes("precedent") || isStrictJson(text)) return [];
  const fault = text.startsWith("\uFEFF") ? "byte order mark" : "comments or trailing commas";
  return [{ problem: `${host} ignores all of ${file} because of its ${fault}.`, fix: "Save it as plain JSON." }];
}
