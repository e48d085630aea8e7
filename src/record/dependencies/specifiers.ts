import type { Ecosystem, Named } from "./dependency.ts";

/** Reads how a package is named on a command line or in a manifest. Nothing for a path, or for what is no name. */
export type Specifier = (text: string) => Named | undefined;

const ARCHIVE = /\.(?:tgz|tar|gz|zip|whl|deb|rpm|apk|gem|txt|ya?ml|jar)$/;
const REPOSITORY = /^(?:git\+|git@|git:|https?:|ssh:|github:|gitlab:)[^#?]*?\/([\w.-]+?)(?:\.git)?\/?(?:[@#][^/]*)?$/;

/** The pattern's first group is the name, and its second the version. */
export function specifier(ecosystem: Ecosystem, pattern: RegExp): Specifier {
  return (text) => {
    const [, name, version] = pattern.exec(text.trim()) ?? [];
    return name && !ARCHIVE.test(name) ? { ecosystem, name, version: version?.trim() || undefined } : undefined;
  };
}

function repository(ecosystem: Ecosystem, text: string): Named | undefined {
  return specifier(ecosystem, REPOSITORY)(text);
}

export const npmPackage: Specifier = (text) =>
  repository("npm", text) ??
  specifier("npm", /^(?:(?:@?[\w./-]+@)?(?:npm|jsr):)?((?:@[\w.-]+\/)?\w[\w.-]*)(?:@([^/]*))?(?:(?<=:.*)\/.*)?$/)(text);

const requirement = specifier(
  "pypi",
  /^([a-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:$|[;@]|\(?(?:==)?((?<===)[^;)]+|[<>=!~^][^;)]*))/i,
);

export const pythonPackage: Specifier = (text) =>
  specifier("pypi", /[#&]egg=([\w.-]+)/)(text) ?? repository("pypi", text) ?? requirement(text);

export const condaPackage = specifier("conda", /^(?:[\w./-]+::)?(\w[\w.-]*)(?:$|\s*=*\s*(?<=[\s=])(.*)|(?=[<>!~]))/);
export const goModule = specifier("go", /^([\w-]+\.[\w./~-]+?)(?:\/\.\.\.)?(?:@(?!none$)(.+))?$/);
export const mavenArtifact = specifier("maven", /^([a-z][\w.-]*:[a-z][\w.-]*)(?::([^:@]*)|$)/i);
export const helmChart = specifier("helm", /^(?:oci:\/\/\S+\/|\w[\w.-]*\/)?(\w[\w.-]*)$/);

const imageReference = specifier("image", /^((?:[\w.-]+(?::\d+)?\/)*[a-z][\w.-]*)(?::([^@/]*))?(?:@.*)?$/);

/** A variable stands for its default. Without one it can only be the registry or the tag, which are left out. */
export const image: Specifier = (text) =>
  imageReference(
    text
      .replace(/\$\{\w+:?[-=]([^{}]*)\}/g, "$1")
      .replace(/\$\{[^{}]*\}|\$\(\w+\)|\$\w+/g, "$")
      .replace(/^docker:\/\/|^[^@]*\$[^/]*\/|^\$(?=[a-z])/, "")
      .replace(/:[^/]*\$[^/]*$/, "")
      .replace(/^(?:(?:index\.)?docker\.io\/)?(?:library\/)?/, ""),
  );
