/**
 * Gives the dependencies that each line of a manifest declares. It works line by line, and not on a parsed file,
 * because a diff may hold only a few lines of one.
 */
export type ManifestReader = (lines: string[]) => string[][];

const REQUIREMENT = /^\s*(?:-e\s+)?([a-z0-9][\w.-]*)\s*(?:$|[[<>=!~;@#(])/i;
const VERSION_RANGE = /^(?:[\^~<>=v ]*[\dx*]+(?:[. -]|$)|(?:npm|workspace|catalog|github|file):|(?:latest|next)$)/;

const MANIFESTS: [name: RegExp, reader: ManifestReader][] = [
  [/^(?:package|composer)\.json$/, readJson],
  [/^(?:pyproject\.toml|cargo\.toml|pipfile|.*\.versions\.toml)$/, readToml],
  [/^(?:.*requirements.*\.(?:txt|in)|(?:base|dev|test|prod|production|local)\.in)$/, matching(REQUIREMENT)],
  [/^setup\.py$/, matching(/^(?:\s*\w+_requires?\s*=\s*\[)?\s*["']([a-z][\w.-]*)(?:[<>=~[ ][^:]*|["'],?\]?,?\s*)$/i)],
  [/^go\.mod$/, matching(/^\s*(?:require\s+)?([\w-]+\.[\w./~-]+)\s+v\d(?!.*\/\/ indirect)/)],
  [/^gemfile$|\.gemspec$/, matching(/^\s*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)/)],
  [/^pom\.xml$/, readMaven],
  [/^build\.gradle(?:\.kts)?$/, matching(/^\s*(?!exclude)\w+[ (]+(?:platform\()?["']([\w.-]+:[\w.-]+)/)],
  [/\.(?:cs|fs|vb)proj$|\.props$/, matching(/^\s*<Package(?:Reference|Version)\s+Include="([\w.-]+)"/i)],
  [/^mix\.exs$/, matching(/^\s*\[?\{:(\w+),\s*(?:"[~>=\d]|git)/)],
  [/^package\.swift$/, matching(/^\s*\.package\(.*?url:\s*"https:\/\/([^"]+?)(?:\.git)?"/)],
  [/^pubspec\.yaml$/, matching(/^ {2}(?!sdk|flutter:)(\w+):\s*["']?(?:[\^>\d]|any)/)],
];

export function manifestReaderOf(fileName: string): ManifestReader | undefined {
  return MANIFESTS.find(([name]) => name.test(fileName.toLowerCase()))?.[1];
}

function matching(pattern: RegExp): ManifestReader {
  return (lines) => lines.map((line) => pattern.exec(line)?.slice(1, 2) ?? []);
}

function readJson(lines: string[]): string[][] {
  /** The objects that are open. Empty where the lines start inside one whose name was not seen. */
  const open: string[] = [];
  return lines.map((line) => {
    const found: string[] = [];
    for (const [token, key = "", value] of line.matchAll(/"([^"]*)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|\{)|"[^"]*"|[{}]/g)) {
      if (token === "}") open.pop();
      else if (token.endsWith("{")) open.push(key);
      else if (value !== undefined) {
        const section = open.at(-1);
        const declares =
          section === undefined
            ? VERSION_RANGE.test(value) && !/^(?:version|node|npm|yarn|pnpm)$/.test(key)
            : /^(?:(?:dev|peer|optional)?dependencies|require(?:-dev)?)$/i.test(section);
        if (declares) found.push(/^npm:(@?[^@]+)/.exec(value)?.[1] ?? key);
      }
    }
    return found;
  });
}

function readToml(lines: string[]): string[][] {
  let table: string | undefined;
  let list: string | undefined;
  return lines.map((text) => {
    const line = text.replace(/(?<!\S)#.*/, "").trim();
    const header = /^\[+([\w.'"() -]+)\]+$/.exec(line)?.[1];
    if (header) {
      [table, list] = [header, undefined];
      return /(?<!optional-)dependencies\.([\w-]+)$/.exec(header)?.slice(1) ?? [];
    }
    const [, key, value = line] = /^["']?([\w-]+)["']?(?:\.\w+)?\s*=\s*(.*)/.exec(line) ?? [];
    if (key) list = value.startsWith("[") ? `${table}.${key}` : undefined;
    if (key && !list) {
      const declares =
        table === undefined
          ? /^(?:["'][\^~>=*\d]|\{.*version)/.test(value)
          : /(?:dependencies|packages|libraries)$/.test(table);
      return declares && !/^(?:version|python|edition|rust-version|requires-python)$/.test(key) ? [key] : [];
    }
    // With no list in sight, only a version tells a requirement from a keyword.
    if (!(list ? /dependencies|dependency-groups/.test(list) : table === undefined && /[<>=~]=/.test(value))) return [];
    return [...value.matchAll(/"([^"]*)"|'([^']*)'/g)].flatMap(([, a, b]) => REQUIREMENT.exec(a ?? b ?? "")?.[1] ?? []);
  });
}

function readMaven(lines: string[]): string[][] {
  let isPassedOver = false;
  return lines.map((line) => {
    isPassedOver ||= /<exclusions>|<!--/.test(line);
    const found = isPassedOver ? undefined : /<artifactId>([\w.-]+)/.exec(line)?.slice(1);
    if (/<\/exclusions>|-->/.test(line)) isPassedOver = false;
    return found ?? [];
  });
}
