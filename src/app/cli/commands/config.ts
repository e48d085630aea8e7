import * as v from "valibot";
import { Unresolved } from "../../../core/projects/resolve.ts";
import {
  parseSetting,
  SETTINGS,
  type Setting,
  type SettingKey,
  Settings,
  type SettingValue,
  withSetting,
} from "../../../core/projects/settings.ts";
import { SETTINGS_PATH } from "../../../core/store/paths.ts";
import { PrecedentError, UsageError } from "../../../lib/errors.ts";
import { withLock } from "../../../lib/lock.ts";
import { parseJsonObject, readJsonFile } from "../../../lib/text-file.ts";
import { writeJsonFile } from "../../../lib/write-file.ts";
import type { LocalSession, Place } from "../../../record/session/local-session.ts";
import { defineCommand } from "../command.ts";
import { embedProject, prepareSearch } from "../search-settings.ts";
import { table } from "../table.ts";

const KEYS = Object.keys(SETTINGS) as SettingKey[];

export default defineCommand({
  description: "Show or change settings. Those of a project are part of its record; the others hold for this machine.",
  input: v.object({
    action: v.optional(v.picklist(["list", "get", "set", "unset"]), "list"),
    key: v.optional(v.string()),
    value: v.optional(v.string()),
  }),
  positional: ["action", "key", "value"],
  examples: ["list", "set decisions.approval queue", "unset decisions.approval"],
  async run(input, session) {
    const { action, value } = input;
    const place = input as Place;
    if (action === "list") {
      const settings = await settingsAt(session, place);
      const rows = KEYS.map((key) => [
        `${key} = ${settings.get(key)}`,
        `${SETTINGS[key].description} (${SETTINGS[key].scope})`,
      ]);
      return { text: table(rows), json: Object.fromEntries(KEYS.map((key) => [key, settings.get(key)])) };
    }
    const key = requireKey(input.key);
    if (action === "set" && value === undefined) throw new UsageError(`Give a value for ${key}.`);
    if (action === "set" && value !== undefined) await prepareSearch(key, parseSetting(key, value), session);
    if (action !== "get")
      await save(session, place, key, value === undefined || action === "unset" ? undefined : parseSetting(key, value));
    if (action === "set" && key === "search.embeddings") await embedProject(session, place);
    const current = (await settingsAt(session, place)).get(key);
    return { text: action === "get" ? String(current) : `${key} = ${current}`, json: { [key]: current } };
  },
});

function requireKey(given: string | undefined): SettingKey {
  if (given === undefined) throw new UsageError("Name a setting.");
  const key = KEYS.find((known) => known === given.toLowerCase());
  if (key) return key;
  throw new PrecedentError("unknown_setting", `There is no setting ${JSON.stringify(given)}.`, {
    guidance: `There are: ${KEYS.join(", ")}.`,
  });
}

/** Outside a project there are still this machine's settings. */
function settingsAt(session: LocalSession, place: Place): Promise<Settings> {
  return session
    .inProject("config", place, (context) => context.settings())
    .catch((error: unknown) =>
      error instanceof Unresolved && !place.project ? Settings.load(session.home) : Promise.reject(error),
    );
}

async function save(
  session: LocalSession,
  place: Place,
  key: SettingKey,
  value: SettingValue | undefined,
): Promise<void> {
  const { home } = session;
  const setting: Setting = SETTINGS[key];
  if (setting.scope === "machine") {
    return withLock(home.lockFile("config"), () =>
      writeJsonFile(home.configFile, withSetting(readJsonFile(home.configFile) ?? {}, key, value)),
    );
  }
  await session.inProject("config", place, (context) =>
    context.transact(async (draft) => {
      const values = parseJsonObject((await context.store.read(SETTINGS_PATH)) ?? "{}", SETTINGS_PATH);
      draft.write(SETTINGS_PATH, `${JSON.stringify(withSetting(values, key, value), null, 2)}\n`);
      draft.summary = key;
      return {};
    }),
  );
}
