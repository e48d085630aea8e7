// Apart from the rest, so that the web app's forms can offer them without loading a parser.

export const MEMORY_TYPES = [
  "architecture",
  "bugfix",
  "decision",
  "discovery",
  "config",
  "pattern",
  "feedback",
  "preference",
  "project",
  "session_summary",
  "feature",
  "refactoring",
  "manual",
] as const;

export const DEFAULT_WEIGHT = 100;
