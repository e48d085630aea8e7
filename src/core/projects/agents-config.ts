import picomatch from "picomatch";
import * as v from "valibot";
import { parse } from "yaml";
import { messageOf, PrecedentError } from "../../lib/errors.ts";
import { normalized } from "../../lib/text-file.ts";
import { isProjectId } from "./registry.ts";

const MAX_LENGTH = 256 * 1024;
const MAX_WILDCARDS = 6;

const AREAS = [
  "record",
  "memory",
  "convention",
  "sdd",
  "code",
  "task",
  "usage",
  "harness",
  "project",
  "client",
  "drive",
  "mindmap",
];
const CAPABILITIES = AREAS.flatMap((area) => [`${area}.read`, `${area}.write`]);
/** NexusMind's names for which we have another, or no tool. */
const OTHER_NAMES: Record<string, string[]> = {
  "context.read": ["record.read"],
  "migration.run": [],
  "migration.review": [],
};

const lowerCase = v.pipe(v.string(), v.toLowerCase());
const Capabilities = v.array(
  v.pipe(lowerCase, v.picklist([...CAPABILITIES, ...Object.keys(OTHER_NAMES)], "is not a capability")),
);
const Globs = v.array(
  v.pipe(
    v.string(),
    v.transform((glob) => glob.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "")),
    v.check((glob) => !glob.split("/").includes(".."), "must stay inside the repository"),
    v.check((glob) => glob.length <= 300 && (glob.match(/\*+|\{/g) ?? []).length <= MAX_WILDCARDS, "is too intricate"),
  ),
);

const Schema = v.strictObject({
  version: v.literal("1", "must be 1"),
  repository: v.optional(v.strictObject({ id: v.string() })),
  defaults: v.optional(v.strictObject({ project: v.optional(v.string()), agent_profile: v.optional(v.string()) }), {}),
  projects: v.optional(
    v.record(
      v.string(),
      v.strictObject({
        // Never a name, which a cloned repository could guess.
        project_id: v.pipe(
          v.string(),
          v.toUpperCase(),
          v.check((id) => isProjectId(id), "must be an id that `precedent projects` lists"),
        ),
        client_id: v.optional(v.string()),
        paths: Globs,
        exclude: v.optional(Globs, []),
        agent_profile: v.optional(v.string()),
      }),
    ),
    {},
  ),
  agents: v.optional(
    v.strictObject({
      profiles: v.record(
        v.string(),
        v.strictObject({
          extends: v.optional(v.string()),
          capabilities: v.optional(Capabilities),
          disable_capabilities: v.optional(Capabilities, []),
        }),
      ),
    }),
    { profiles: {} },
  ),
});

type Settings = v.InferOutput<typeof Schema>;

export interface Route {
  /** Its key under `projects`. */
  name: string;
  id: string;
  profile: string | undefined;
}

/** What a committed `.precedent/agents.yaml` says. Anyone may have written it, so it can only take tools away. */
export class AgentsConfig {
  readonly routes: Route[];
  readonly #file: string;
  readonly #settings: Settings;

  constructor(file: string, text: string) {
    this.#file = file;
    this.#settings = this.#parse(text);
    const { projects, defaults, agents } = this.#settings;
    this.routes = Object.entries(projects).map(([name, one]) => ({
      name,
      id: one.project_id,
      profile: one.agent_profile,
    }));
    if (defaults.project && !Object.hasOwn(projects, defaults.project)) {
      throw this.#invalid(`defaults.project names ${JSON.stringify(defaults.project)}, which is not under projects`);
    }
    const named = [
      defaults.agent_profile,
      ...this.routes.map(({ profile }) => profile),
      ...Object.keys(agents.profiles),
    ];
    for (const profile of named) if (profile) this.capabilitiesOf(profile);
  }

  get defaultProfile(): string | undefined {
    return this.#settings.defaults.agent_profile;
  }

  /** The project whose most specific glob holds this folder, given from the root with forward slashes. */
  routeOf(folder: string): Route | undefined {
    const { projects, defaults } = this.#settings;
    const scored = this.routes.map((route) => {
      const { paths = [], exclude = [] } = projects[route.name] ?? {};
      const matching = exclude.some((glob) => holds(glob, folder)) ? [] : paths.filter((glob) => holds(glob, folder));
      return { route, score: Math.max(-1, ...matching.map(specificityOf)) };
    });
    const [best, next] = scored.filter(({ score }) => score >= 0).sort((a, b) => b.score - a.score);
    if (best && best.score === next?.score) {
      const names = `${JSON.stringify(best.route.name)} and ${JSON.stringify(next.route.name)}`;
      throw new PrecedentError("routing_ambiguous", `${this.#file} gives ${folder || "the root"} to both ${names}.`, {
        guidance: "Make one of their paths more specific, or name the project.",
      });
    }
    return best?.route ?? this.routes.find(({ name }) => folder === "" && name === defaults.project);
  }

  /** Its parent's and its own, less those that it disables. With neither a parent nor a list, it starts from all. */
  capabilitiesOf(name: string, heirs: string[] = []): { has(capability: string): boolean } {
    const { profiles } = this.#settings.agents;
    const profile = Object.hasOwn(profiles, name) ? profiles[name] : undefined;
    if (!profile) throw this.#invalid(`there is no profile ${JSON.stringify(name)} under agents.profiles`);
    if (heirs.includes(name)) throw this.#invalid(`the profile ${JSON.stringify(name)} extends itself`);
    const ours = (names: string[]): string[] => names.flatMap((one) => OTHER_NAMES[one] ?? one);
    const inherited = profile.extends ? this.capabilitiesOf(profile.extends, [...heirs, name]) : undefined;
    const [own, disabled] = [profile.capabilities && ours(profile.capabilities), ours(profile.disable_capabilities)];
    return { has: (one) => !disabled.includes(one) && (own?.includes(one) || (inherited?.has(one) ?? !own)) };
  }

  #parse(text: string): Settings {
    if (text.length > MAX_LENGTH) throw this.#invalid(`it is larger than ${MAX_LENGTH >> 10} KB`);
    let document: unknown;
    try {
      document = parse(normalized(text).replaceAll("\u00a0", " "), { schema: "failsafe", logLevel: "error" });
    } catch (error) {
      throw this.#invalid(messageOf(error).split(/:?\n/)[0] ?? "");
    }
    const { success, output, issues } = v.safeParse(Schema, document, { abortEarly: true });
    if (success) return output;
    const [issue] = issues;
    throw this.#invalid(`${v.getDotPath(issue) ?? "the file"} ${faultOf(issue)}`);
  }

  #invalid(reason: string): PrecedentError {
    return new PrecedentError("invalid_agents_file", `${this.#file} is not valid: ${reason}.`, {
      guidance: "Mend it. Its format is in Precedent's docs/profiles.md.",
    });
  }
}

/** Never repeats a value, which may be a secret that was put there by mistake. */
function faultOf({ type, expected, input, message }: v.BaseIssue<unknown>): string {
  if (expected === "never") return "is not a known key";
  if (input === undefined) return "is missing";
  const shapes: Record<string, string> = {
    array: "a list",
    string: "text",
    strict_object: "a mapping",
    record: "a mapping",
  };
  return shapes[type] ? `must be ${shapes[type]}` : message;
}

function holds(glob: string, folder: string): boolean {
  const base = glob.replace(/(?:^|\/)\*\*$|^\.$/, "");
  return (
    base === "" ||
    (folder !== "" && picomatch([base, `${base}/**`], { dot: true, noext: true, nonegate: true })(folder))
  );
}

/** More named folders win, and then more of any kind. */
function specificityOf(glob: string): number {
  const segments = glob.split("/").filter((segment) => !["", ".", "**"].includes(segment));
  return segments.filter((segment) => !/[*?[{]/.test(segment)).length * 1000 + segments.length;
}
