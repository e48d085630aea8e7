export const INSTALL_SCOPES = ["project", "user"] as const;
export type InstallScope = (typeof INSTALL_SCOPES)[number];

interface FormatRule {
  /** What a component that is one file is called. */
  kind: "file" | "plugin_marketplace" | "theme_json";
  suffix: string;
  /** What hosts call the folder for such things. */
  folder: string;
}

export const FORMATS = {
  agent: { kind: "file", suffix: ".md", folder: "agents" },
  skill: { kind: "file", suffix: ".md", folder: "skills" },
  command: { kind: "file", suffix: ".md", folder: "commands" },
  hook: { kind: "file", suffix: ".sh", folder: "hooks" },
  output_style: { kind: "file", suffix: ".md", folder: "output-styles" },
  claude_code_plugin: { kind: "plugin_marketplace", suffix: ".json", folder: "plugins" },
  theme: { kind: "theme_json", suffix: ".json", folder: "themes" },
} satisfies Record<string, FormatRule>;

export type Format = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

export function isAlwaysExecutable(format: Format): boolean {
  return format === "hook" || format === "claude_code_plugin";
}

/** Claude Code reads themes only from the user's folder. */
export function scopesOf(format: Format): readonly InstallScope[] {
  return format === "theme" ? ["user"] : INSTALL_SCOPES;
}
