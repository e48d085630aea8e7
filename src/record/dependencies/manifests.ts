import { normalized } from "../../lib/text-file.ts";
import type { Dependency } from "./dependency.ts";
import * as lineBased from "./line-based.ts";
import * as structured from "./structured.ts";

type Reader = (text: string) => Dependency[] | undefined | Promise<Dependency[] | undefined>;

const FORMATS = {
  json: () => import("./formats/json.ts"),
  toml: () => import("./formats/toml.ts"),
  xml: () => import("./formats/xml.ts"),
  yaml: () => import("./formats/yaml.ts"),
};

function parsed(format: keyof typeof FORMATS, read: structured.TreeReader): Reader {
  return async (text) => {
    const tree = (await FORMATS[format]()).treeOf(text);
    return tree && read(tree);
  };
}

const deployment: Reader = async (text) => parsed("yaml", (await import("./deployments.ts")).deployedBy)(text);
const script: Reader = async (text) => (await import("./installs.ts")).installedBy(text);

/** By the end of the path, in any letter case. The first that fits is taken. */
const MANIFESTS = byPath([
  [/package\.json/, parsed("json", structured.packageJson)],
  [/deno\.jsonc?|import_map\.json/, parsed("json", structured.denoJson)],
  [/composer\.json/, parsed("json", structured.composerJson)],
  [/pyproject\.toml|pipfile|pixi\.toml/, parsed("toml", structured.pyproject)],
  [/cargo\.toml/, parsed("toml", structured.cargoToml)],
  [/[^/]*\.versions\.toml/, parsed("toml", structured.gradleCatalog)],
  [/\.?mise\.toml/, parsed("toml", structured.miseToml)],
  [/pom\.xml/, parsed("xml", structured.pom)],
  [/[^/]*\.(?:(?:cs|fs|vb)proj|props)|packages\.config/, parsed("xml", structured.msbuild)],
  [/pnpm-workspace\.yaml|\.yarnrc\.yml/, parsed("yaml", structured.npmCatalogs)],
  [/(?:environment|conda)(?:[-_][^/]*)?\.ya?ml/, parsed("yaml", structured.condaEnvironment)],
  [/(?:chart|requirements)\.yaml/, parsed("yaml", structured.helmChartYaml)],
  [/pubspec\.yaml/, parsed("yaml", structured.pubspec)],
  [
    /[^/]*requirements[^/]*(?:\/[^/]+)?\.(?:txt|in|pip)|(?:base|dev|test|prod|production|local)\.in/,
    lineBased.requirements,
  ],
  [/setup\.cfg|tox\.ini/, lineBased.setupCfg],
  [/setup\.py/, lineBased.setupPy],
  [/go\.mod/, lineBased.goMod],
  [/gemfile|gems\.rb|podfile|[^/]*\.gemspec/, lineBased.gemfile],
  [/[^/]*\.gradle(?:\.kts)?/, lineBased.gradle],
  [/[^/]*\.sbt|project\/dependencies\.scala/, lineBased.sbt],
  [/brewfile/, lineBased.brewfile],
  [/\.?devcontainer\.json/, parsed("json", structured.devContainer)],
  [/mix\.exs/, lineBased.mix],
  [/package\.swift/, lineBased.swiftPackage],
  [/\.tool-versions/, lineBased.toolVersions],
  [/\.nvmrc|\.node-version/, lineBased.versionFile("node")],
  ...["ruby", "python", "java", "go"].map((name): [RegExp, Reader] => [
    new RegExp(`\\.${name}-version`),
    lineBased.versionFile(name),
  ]),
  [
    /(?:[^/]*\.)?(?:docker|container)file(?:[-_.](?!(?:md|[jt]s|py|go|rb|dockerignore)$)[\w-]+)?/,
    async (text) => (await import("./formats/dockerfile.ts")).builtFrom(text),
  ],
  [/(?:(?:docker-)?compose|helmfile)(?:[-.][^/]*)?\.ya?ml/, deployment],
]);

/** Files that are mostly about something else, and may install or run things on the way. */
const SCRIPTS = byPath([
  [/[^/]*\.ya?ml(?:\.gotmpl)?/, deployment],
  [/[^/]*\.(?:sh|bash|zsh)/, script],
  // A recipe's lines start with a tab, and are the shell's.
  [
    /(?:gnu)?makefile|[^/]*\.mk/,
    (text) => script(text.replace(/^(?:\t[@+-]*|.*)/gm, "").replace(/\$\((\w+)\)/g, "$$$1")),
  ],
  [/\.?justfile/, (text) => script(text.replace(/^(?:[ \t]+[@-]*|.*)/gm, ""))],
  [/[^/]*\.tf/, lineBased.terraform],
]);

/** Patterns are in lower case. */
function byPath(table: [RegExp, Reader][]): (path: string) => Reader | undefined {
  let compiled: [RegExp, Reader][] | undefined;
  // One path is asked about several times running, and V8 compiles a pattern again when it is used a second time.
  let last: { path: string; read?: Reader } | undefined;
  return (path) => {
    compiled ??= table.map(([{ source }, read]) => [new RegExp(`(?:^|/)(?:${source})$`), read]);
    if (last?.path !== path) last = { path, read: compiled.find(([pattern]) => pattern.test(path.toLowerCase()))?.[1] };
    return last.read;
  };
}

/** Whether the file is there to say what the project depends on. */
export function isManifest(path: string): boolean {
  return MANIFESTS(path) !== undefined;
}

/** Whether `dependenciesIn` can find anything in it: a manifest, a script, or any YAML, such as a CI workflow. */
export function mayDeclare(path: string): boolean {
  return (MANIFESTS(path) ?? SCRIPTS(path)) !== undefined;
}

/** What a whole file depends on, installs or runs, in the order of its lines. Nothing if it cannot be parsed. */
export async function dependenciesIn(path: string, text: string): Promise<Dependency[] | undefined> {
  const read = MANIFESTS(path) ?? SCRIPTS(path);
  if (!read || !text.trim()) return [];
  try {
    return (await read(normalized(text)))?.sort((a, b) => a.line - b.line);
  } catch (error) {
    // It is nested deeper than the stack allows.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
