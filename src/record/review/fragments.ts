/** Gives the dependencies that each line declares, where a diff holds too little of a manifest for it to be parsed. */
type FragmentReader = (lines: string[]) => string[][];

const REQUIREMENT = /^\s*(?:-e\s+)?([a-z0-9][\w.-]*)\s*(?:$|[[<>=!~;@#(])/i;
const VERSION_RANGE = /^(?:[\^~<>=v ]*[\dx*]+(?:[. -]|$)|(?:npm|workspace|catalog|github|file):|(?:latest|next)$)/;

const FRAGMENTS: [name: RegExp, reader: FragmentReader][] = [
  [/^(?:package|composer|deno)\.jsonc?$/, readJson],
  [/^(?:pyproject\.toml|cargo\.toml|pipfile|.*\.versions\.toml)$/, readToml],
  [/^pom\.xml$/, readMaven],
  [/^setup\.py$/, matching(/^(?:\s*\w+_requires?\s*=\s*\[)?\s*["']([a-z][\w.-]*)(?:[<>=~[ ][^:]*|["'],?\]?,?\s*)$/i)],
  [/^setup\.cfg$/, matching(/^\s+([a-z][\w.-]*)\s*(?:$|[[<>~;]|==)/i)],
  [/\.(?:cs|fs|vb)proj$|\.props$/, matching(/^\s*<Package(?:Reference|Version)\s[^>]*?Include="([\w.-]+)"/i)],
  [/^(?:pubspec|pnpm-workspace)\.yaml$/, matching(/^ +(?!sdk|flutter:)["']?([\w@/.-]+)["']?:\s*["']?(?:[\^~>\d]|any)/)],
  [/^chart\.yaml$/, matching(/^\s*- name:\s*["']?([\w.-]+)/)],
  [/^environment\.ya?ml$/, matching(/^\s*- (?:[\w-]+::)?(\w[\w.-]*)\s*(?:$|[<>=~[])/)],
];

export function fragmentReaderOf(fileName: string): FragmentReader | undefined {
  return FRAGMENTS.find(([name]) => name.test(fileName.toLowerCase()))?.[1];
}

function matching(pattern: RegExp): FragmentReader {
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
      const renamed = /\b(?:package|module)\s*=\s*"([^"]+)"/.exec(value)?.[1];
      if (renamed) return [renamed];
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
