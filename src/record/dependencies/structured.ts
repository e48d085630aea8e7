import type { Dependency, Ecosystem, Named } from "./dependency.ts";
import { condaPackage, image, mavenArtifact, npmPackage, pythonPackage, type Specifier } from "./specifiers.ts";
import { declared, descendants, select, type Tree, textAt } from "./tree.ts";

/** What each manifest in JSON, TOML, YAML or XML declares, given its tree. */
export type TreeReader = (tree: Tree) => Dependency[];

const versionOf = (node: Tree): string | undefined => node.text || textAt(node, "version");
const byKey =
  (ecosystem: Ecosystem) =>
  (node: Tree): Named => ({ ecosystem, name: node.key, version: versionOf(node) });
const byText =
  (read: Specifier) =>
  ({ text }: Tree): Named | undefined =>
    read(text ?? "");

function npmEntry(node: Tree): Named | undefined {
  if (/^(?:workspace|link|portal):/.test(node.text ?? "")) return undefined;
  return /^(?:npm|jsr):/.test(node.text ?? "") ? npmPackage(node.text ?? "") : byKey("npm")(node);
}

/** Of pnpm, Yarn and Bun. */
export const npmCatalogs: TreeReader = (tree) =>
  declared([...select(tree, "catalog", "*"), ...select(tree, "catalogs", "*", "*")], npmEntry);

export const packageJson: TreeReader = (tree) => [
  ...declared(select(tree, /^(?:d|devD|peerD|optionalD)ependencies$/, "*"), npmEntry),
  ...[tree, ...select(tree, "workspaces")].flatMap(npmCatalogs),
  ...declared(select(tree, "engines", "*"), byKey("runtime")),
];

export const denoJson: TreeReader = (tree) =>
  declared(select(tree, "imports", "*"), ({ text = "" }) =>
    npmPackage(text.replace(/^https:\/\/(?:esm\.sh|deno\.land\/x|cdn\.skypack\.dev|unpkg\.com)\//, "npm:")),
  );

export const composerJson: TreeReader = (tree) =>
  declared(select(tree, /^require(?:-dev)?$/, "*"), (node) => byKey(node.key === "php" ? "runtime" : "composer")(node));

const pythonEntry = (node: Tree): Named => byKey(node.key === "python" ? "runtime" : "pypi")(node);

export const pyproject: TreeReader = (tree) => {
  const tools = select(tree, "tool", "*").flatMap((tool) => [tool, ...select(tool, /^(?:group|envs|feature)$/, "*")]);
  const lists = [
    ...select(tree, "project", "dependencies"),
    ...select(tree, "project", "optional-dependencies", "*"),
    ...select(tree, "dependency-groups", "*"),
    ...select(tree, "build-system", "requires"),
    ...[tree, ...tools].flatMap((tool) => select(tool, /^(?:(?:dev|extra|pypi)-)?dependencies$|^(?:dev-)?packages$/)),
  ].filter(({ key }) => key !== "packages" || select(tree, "tool").length === 0);
  const entries = lists.flatMap(({ children }) => children);
  // PDM's development dependencies are lists, by group.
  const isGroup = ({ children: [first] }: Tree): boolean => first?.key === "" && first.text !== undefined;
  return [
    ...declared(
      entries.flatMap((entry) => (isGroup(entry) ? entry.children : entry)),
      (node) => (node.key ? pythonEntry(node) : pythonPackage(node.text ?? "")),
    ),
    ...declared(select(tree, "project", "requires-python"), (node) => pythonEntry({ ...node, key: "python" })),
  ];
};

export const condaEnvironment: TreeReader = (tree) => [
  ...declared(select(tree, "dependencies", "*"), byText(condaPackage)),
  ...declared(select(tree, "dependencies", "*", "pip", "*"), byText(pythonPackage)),
];

export const cargoToml: TreeReader = (tree) =>
  declared(
    [tree, ...select(tree, "workspace"), ...select(tree, "target", "*")].flatMap((table) =>
      select(table, /^(?:(?:dev|build)[-_])?dependencies$/, "*"),
    ),
    (node) => ({ ecosystem: "cargo", name: textAt(node, "package") ?? node.key, version: versionOf(node) }),
  );

export const gradleCatalog: TreeReader = (tree) =>
  declared(select(tree, /^(?:libraries|plugins)$/, "*"), (node) => {
    const [group, reference] = [textAt(node, "group"), textAt(node, "version", "ref")];
    const written = group ? `${group}:${textAt(node, "name")}` : (node.text ?? textAt(node, /^(?:module|id)$/) ?? "");
    const [name = "", version] = written.split(":");
    const named = mavenArtifact(written) ?? { ecosystem: "maven", name, version };
    return {
      ...named,
      version: named.version ?? (reference ? textAt(tree, "versions", reference) : textAt(node, "version")),
    };
  });

export const pom: TreeReader = (tree) => {
  const properties = select(tree, "properties", "*");
  const values = new Map(properties.map(({ key, text }) => [key, text]));
  values.set("project.groupId", textAt(tree, "groupId") ?? textAt(tree, "parent", "groupId"));
  const resolved = (node: Tree, key: string): string | undefined =>
    textAt(node, key)?.replace(/\$\{([^{}]+)\}/g, (whole, name: string) => values.get(name) ?? whole);
  const artifacts = descendants(tree).filter(({ key }) => /^(?:dependency|plugin|extension|path|parent)$/.test(key));
  return [
    ...artifacts.flatMap((node) =>
      declared(select(node, "artifactId"), () => ({
        ecosystem: "maven",
        name: `${resolved(node, "groupId") ?? "org.apache.maven.plugins"}:${resolved(node, "artifactId")}`,
        version: resolved(node, "version"),
      })),
    ),
    ...declared(
      properties.filter(({ key }) => /^(?:java\.version|maven\.compiler\.(?:release|target))$/.test(key)),
      ({ text }) => ({ ecosystem: "runtime", name: "java", version: text }),
    ),
  ];
};

export const msbuild: TreeReader = (tree) =>
  declared(
    [tree, ...descendants(tree)].filter(({ key }) =>
      /^(?:(?:Global)?PackageReference|PackageVersion|package)$/i.test(key),
    ),
    (node) => ({
      ecosystem: "nuget",
      name: textAt(node, /^(?:Include|id)$/i) ?? "",
      version: textAt(node, /^Version/i),
    }),
  );

export const helmChartYaml: TreeReader = (tree) =>
  declared(select(tree, "dependencies", "*"), (node) => ({ ...byKey("helm")(node), name: textAt(node, "name") ?? "" }));

export const pubspec: TreeReader = (tree) =>
  declared(select(tree, /^(?:dev_)?dependencies$/, "*"), (node) =>
    textAt(node, "sdk") ? undefined : byKey("pub")(node),
  );

export const devContainer: TreeReader = (tree) => declared(select(tree, "image"), byText(image));

export const miseToml: TreeReader = (tree) => declared(select(tree, "tools", "*"), byKey("runtime"));
