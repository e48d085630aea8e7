import { expect, test } from "vitest";
import { dependenciesIn } from "./manifests.ts";

const listed = async (path, text) =>
  (await dependenciesIn(path, text)).map(({ name, version, line }) => `${line} ${name}${version ? ` ${version}` : ""}`);

test.each([
  [
    "web/package.json",
    '{"name": "a", "scripts": {"b": "1"},\n"devDependencies": {"c": "npm:d@^1", "e": "workspace:*"},\n"workspaces": {"catalog": {"f": "2"}}}',
    ["2 d ^1", "3 f 2"],
  ],
  [
    "deno.jsonc",
    '{ // note\n"imports": {"a": "npm:b@1", "c/": "./src/", "d": "jsr:@std/fs@1/walk"},}',
    ["2 b 1", "2 @std/fs 1"],
  ],
  ["pnpm-workspace.yaml", "packages: [a]\ncatalogs:\n  old:\n    b: ^1", ["4 b ^1"]],
  [
    "composer.json",
    '{"require": {"php": "^8"},\n"conflict": {"a/b": "1"}, "require-dev": {"c/d": "2"}}',
    ["1 php ^8", "2 c/d 2"],
  ],
  [
    "requirements/dev.txt",
    "-r base.txt\n# a\nb[c]==1.0 \\\n  --hash=sha256:00\nd ; os_name == 'nt'",
    ["3 b 1.0", "5 d"],
  ],
  [
    "setup.cfg",
    "[metadata]\nkeywords =\n  a\n[options]\ninstall_requires =\n  b>=1\n[options.extras_require]\nfast =\n  c\nslow = d",
    ["6 b >=1", "9 c", "10 d"],
  ],
  [
    "setup.py",
    'setup(keywords=["a"], install_requires=[\n"b[x]>=1"],\nextras_require={"c": ["d"]})',
    ["2 b >=1", "3 d"],
  ],
  [
    "pyproject.toml",
    '[project]\nkeywords = ["a"]\noptional-dependencies.b = ["c"]\n[tool.poetry.group.x.dependencies]\nd = { version = "1" }\n[tool.pdm.dev-dependencies]\ne = ["f"]\n[tool.setuptools]\npackages = ["g"]',
    ["3 c", "5 d 1", "7 f"],
  ],
  ["Pipfile", '[packages]\na = "*"\n[dev-packages]\nb = { version = "==1" }', ["2 a *", "4 b ==1"]],
  ["environment.yml", "channels: [a]\ndependencies:\n  - b=1\n  - pip:\n    - c==2", ["3 b 1", "5 c 2"]],
  [
    "Cargo.toml",
    '[dependencies]\na = { package = "b", version = "1" }\n[target.\'cfg(unix)\'.dev-dependencies.c]\nversion = "2"\n[features]\nd = []',
    ["2 b 1", "3 c 2"],
  ],
  [
    "go.mod",
    "module a.com/b\ngo 1.22\nrequire (\n\tc.com/d v1.0.0\n\te.com/f v1.0.0 // indirect\n)\nexclude (\n\tg.com/h v1.0.0\n)",
    ["2 go 1.22", "4 c.com/d v1.0.0"],
  ],
  ["Gemfile", "# gem 'a'\ngroup :test do\n  gem \"b\", '~> 1'\nend", ["3 b ~> 1"]],
  [
    "pom.xml",
    "<project><artifactId>a</artifactId><properties><v>1</v></properties><dependencies><dependency><groupId>b</groupId>\n<artifactId>c</artifactId><version>\u0024{v}</version><exclusions><exclusion><artifactId>d</artifactId></exclusion></exclusions></dependency></dependencies></project>",
    ["2 b:c 1"],
  ],
  [
    "build.gradle",
    "// api 'a:a:1'\napi('b:c:1') { exclude group: 'd', name: 'e' }\napi name: 'g', group: 'f', version: '2'\nid 'h.i' version '3'",
    ["2 b:c 1", "3 f:g 2", "4 h.i 3"],
  ],
  [
    "gradle/libs.versions.toml",
    '[versions]\nv = "1"\n[libraries]\na = { group = "b", name = "c", version.ref = "v" }\nd = "e:f:2"',
    ["4 b:c 1", "5 e:f 2"],
  ],
  ["build.sbt", 'libraryDependencies += "a" %% "b" % "1" % Test', ["1 a:b 1"]],
  [
    "A.csproj",
    '<Project>\n<PackageReference Version="1"\n Include="A.B" /><PackageReference Remove="C" /></Project>',
    ["2 A.B 1"],
  ],
  ["Chart.yaml", "name: a\ndependencies:\n  - version: 1.10\n    name: b\nmaintainers:\n  - name: c", ["3 b 1.10"]],
  [
    "Dockerfile.dev",
    'ARG BASE=a:1\nFROM --platform=x $BASE AS build\nRUN --mount=type=cache,target=/c pip install \\\n  # why\n  b\nFROM build\nCOPY --from=c:2 /a /a\nRUN ["npm", "i", "d"]\nRUN <<EOF\napk add e\nEOF',
    ["2 a 1", "5 b", "7 c 2", "8 d", "10 e"],
  ],
  [
    "compose.yaml",
    "services:\n  a:\n    image: $REGISTRY/b:$TAG\n  c: { image: 'host:5000/d:1' }\n  e:\n    image: \u0024{IMAGE:-f:2}",
    ["3 b", "4 host:5000/d 1", "6 f 2"],
  ],
  ["values.yaml", "cache:\n  image:\n    repository: a/b\n    tag: 1", ["3 a/b 1"]],
  [
    "templates/a.yaml",
    "{{- if .Values.on }}\nspec:\n  - image: {{ .Values.registry }}/a:{{ .Values.tag }}\n{{- end }}",
    ["3 a"],
  ],
  [
    ".github/workflows/ci.yml",
    "steps:\n  - name: npm i a\n    uses: b/c@v1\n  - run: |\n      echo npm i d\n      npm i e",
    ["3 b/c v1", "6 e"],
  ],
  ["Makefile", "# pip install a\nsetup:\n\t@pip install b", ["3 b"]],
  ["justfile", "setup:\n  @pip install b", ["2 b"]],
  ["Brewfile", 'tap "a/b"\nbrew "a/b/c@1"', ["2 c 1"]],
  [".devcontainer/devcontainer.json", '{"image": "a:1"}', ["1 a 1"]],
  [".nvmrc", "22\n", ["1 node 22"]],
])("%s", async (path, text, expected) => {
  expect(await listed(path, text)).toEqual(expected);
  expect(await listed(path, `\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(expected);
});

test("a file that cannot be parsed is not taken for one that declares nothing", async () => {
  expect(await dependenciesIn("package.json", '{"dependencies": {')).toBeUndefined();
  expect(await dependenciesIn("package.json", `{"a":${"[".repeat(100_000)}`)).toBeUndefined();
  expect(await dependenciesIn("pom.xml", "<project>")).toBeUndefined();
  expect(await dependenciesIn("Cargo.toml", "[dependencies")).toBeUndefined();
});
