import { BookCheck, Brain } from "lucide-react";
import type { Convention, Entry, Memory } from "../../src/record/memories/entry.ts";
import type { Obstacles } from "../../src/record/memories/obstacles.ts";
import type { View } from "../../src/record/memories/sources.ts";

export type Noun = "memory" | "convention";
export type AnyEntry = View<Entry & Partial<Memory & Convention>> & Obstacles;

export const KINDS = {
  memory: { title: "Memories", href: "/memories", icon: Brain },
  convention: { title: "Conventions", href: "/conventions", icon: BookCheck },
};

export function scopeName(scope: string): string {
  return { project: "This project", personal: "Only you", shared: "All projects" }[scope] ?? `Projects for ${scope}`;
}
