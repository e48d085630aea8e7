import { PrecedentError } from "../../lib/errors.ts";
import { parseJsonObject, readJsonFile } from "../../lib/text-file.ts";
import { SETTINGS_PATH } from "../store/paths.ts";
import type { Store } from "../store/store.ts";
import type { Home } from "./home.ts";

export type SettingValue = boolean | number | string;

export interface Setting<Value extends SettingValue = SettingValue> {
  /** A `project` setting is part of the record, so the whole team has it. */
  scope: "machine" | "project";
  /** Its type is the setting's type. A number is whole and not negative. */
  default: Value;
  choices?: readonly string[];
  /** An environment variable that overrides it. */
  variable?: string;
  description: string;
}

export const PROFILE_NAMES = ["core", "only_context", "essential", "full", "reduced_readonly"] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

export const SETTINGS = {
  "decisions.approval": {
    scope: "project",
    default: "conversation",
    choices: ["conversation", "queue"],
    description: "With `queue`, every proposal waits for `precedent approve`.",
  },
  "search.aliases": {
    scope: "project",
    default: "",
    description: "Words that mean the same here, as `ledger = billing service; bifrost = gateway`.",
  },
  "search.embeddings": {
    scope: "machine",
    default: false,
    variable: "PRECEDENT_EMBEDDINGS",
    description: "Match by meaning too, with a local model. Turning it on downloads 91 MB once.",
  },
  "server.tool_profile": {
    scope: "machine",
    default: "core" as ProfileName,
    choices: PROFILE_NAMES,
    variable: "PRECEDENT_TOOL_PROFILE",
    description: "Which tools the MCP server offers, in every host, from its next start.",
  },
  "sync.seconds": {
    scope: "machine",
    default: 10,
    variable: "PRECEDENT_SYNC_SECONDS",
    description: "The pause between a server's syncs of a linked project. 0 is off.",
  },
  "hooks.enabled": {
    scope: "machine",
    default: true,
    variable: "PRECEDENT_HOOKS",
    description: "With `false`, every hook stays silent.",
  },
  "hooks.guard": {
    scope: "machine",
    default: "once",
    choices: ["once", "block", "advise", "off"],
    description:
      "Whether an act that brings in a rejected option is stopped `once`, always (`block`), or only gets advice.",
  },
  "hooks.session_chars": {
    scope: "machine",
    default: 9000,
    description: "The most that a session is told at its start and after compaction, up to 9000. 0 is off.",
  },
  "hooks.subagent_chars": {
    scope: "machine",
    default: 4000,
    description: "The same for a subagent.",
  },
  "hooks.prompt_hits": {
    scope: "machine",
    default: 3,
    description: "The most decisions shown for a prompt. 0 is off.",
  },
  "hooks.prompt_memories": {
    scope: "machine",
    default: 1,
    description: "The most memories shown beside them. 0 is off.",
  },
  "hooks.capture_compaction": {
    scope: "machine",
    default: false,
    description: "Keep the agent's last messages as a personal memory before compaction. `precedent setup` wires it.",
  },
  "hooks.capture_subagents": {
    scope: "machine",
    default: false,
    description: "Keep a subagent's findings as a personal memory. `precedent setup` wires it.",
  },
  "hooks.remind_at_stop": {
    scope: "machine",
    default: false,
    description: "Ask an agent once to save a finding before it stops. `precedent setup` wires it.",
  },
  "hooks.edit_hits": {
    scope: "machine",
    default: 3,
    description: "The most decisions shown for a file that is read or edited. 0 is off.",
  },
  "hooks.deadline_ms": {
    scope: "machine",
    default: 3000,
    variable: "PRECEDENT_HOOK_DEADLINE_MS",
    description: "How long a hook may take before it gives up, up to 9000.",
  },
} satisfies Record<string, Setting>;

export type SettingKey = keyof typeof SETTINGS;
type Widened<Value> = Value extends boolean ? boolean : Value;
export type ValueOf<Key extends SettingKey> = Widened<(typeof SETTINGS)[Key]["default"]>;

/** The settings in force. Each file holds them as nested objects, one level for each part of the key, or under the whole key. */
export class Settings {
  readonly home: Home;
  readonly #files: Record<Setting["scope"], { name: string; values: object }>;

  static async load(home: Home, store?: Store): Promise<Settings> {
    return Settings.of(home, await store?.read(SETTINGS_PATH));
  }

  /** `text` is the project's settings file. */
  static of(home: Home, text?: string): Settings {
    return new Settings(home, {
      machine: { name: home.configFile, values: readJsonFile(home.configFile) ?? {} },
      project: { name: SETTINGS_PATH, values: text === undefined ? {} : parseJsonObject(text, SETTINGS_PATH) },
    });
  }

  private constructor(home: Home, files: Record<Setting["scope"], { name: string; values: object }>) {
    this.home = home;
    this.#files = files;
  }

  get<Key extends SettingKey>(key: Key): ValueOf<Key> {
    const setting: Setting = SETTINGS[key];
    const { name, values } = this.#files[setting.scope];
    const overriding = setting.variable && process.env[setting.variable];
    if (overriding) return parseSetting(key, overriding, setting.variable) as ValueOf<Key>;
    const inside = (parent: unknown, part: string): unknown => (parent as Record<string, unknown> | undefined)?.[part];
    const stored = key.split(".").reduce(inside, values) ?? inside(values, key);
    return (stored == null ? setting.default : parseSetting(key, String(stored), `${key} in ${name}`)) as ValueOf<Key>;
  }
}

export function parseSetting(key: SettingKey, text: string, where: string = key): SettingValue {
  const { default: fallback, choices }: Setting = SETTINGS[key];
  const word = text.trim().toLowerCase();
  const invalid = (expected: string): PrecedentError =>
    new PrecedentError("invalid_setting", `${where} must be ${expected}, not ${JSON.stringify(text)}.`);
  if (typeof fallback === "boolean") {
    if (!/^(?:1|true|yes|on|0|false|no|off)$/.test(word)) throw invalid("true or false");
    return /^(?:1|true|yes|on)$/.test(word);
  }
  if (typeof fallback === "number") {
    if (!/^\d{1,9}$/.test(word)) throw invalid("a whole number");
    return Number(word);
  }
  if (choices && !choices.includes(word)) throw invalid(choices.join(" or "));
  return choices ? word : text;
}

/** `values` with the key set, or taken out if `value` is undefined. */
export function withSetting(values: object, key: string, value: SettingValue | undefined): object {
  const [part = "", ...rest] = key.split(".");
  const inner = (values as Record<string, unknown>)[part];
  const next =
    rest.length > 0 ? withSetting(typeof inner === "object" && inner ? inner : {}, rest.join("."), value) : value;
  const isEmpty = next === undefined || (typeof next === "object" && Object.keys(next).length === 0);
  const isKept = (name: string): boolean => (name === part ? !isEmpty : name !== key);
  return Object.fromEntries(Object.entries({ ...values, [part]: next }).filter(([name]) => isKept(name)));
}
