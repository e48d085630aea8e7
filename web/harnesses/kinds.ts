import { Bot, type LucideIcon, Palette, PenLine, Puzzle, Sparkles, SquareSlash, Webhook } from "lucide-react";
import type { Format } from "../../src/agents/harnesses/formats.ts";
import type { ReadOptions } from "../api/tools.ts";
import type { Tone } from "../ui/badge.tsx";

export const HARNESSES = { title: "Harnesses", href: "/harnesses" };
export const ON_HARNESSES: ReadOptions = { changesWith: ["harness."] };

/** In the order of the list. */
export const KINDS: Record<Format, { name: string; icon: LucideIcon }> = {
  skill: { name: "Skill", icon: Sparkles },
  agent: { name: "Agent", icon: Bot },
  command: { name: "Command", icon: SquareSlash },
  hook: { name: "Hook", icon: Webhook },
  claude_code_plugin: { name: "Plugin", icon: Puzzle },
  output_style: { name: "Output style", icon: PenLine },
  theme: { name: "Theme", icon: Palette },
};

export const STATUS_TONES = {
  proposed: "amber",
  pending: "amber",
  published: "green",
  approved: "green",
  rejected: "red",
} satisfies Record<string, Tone>;

export const AUDIENCES = { project: "This project", org: "Everyone", private: "Its owner" };
