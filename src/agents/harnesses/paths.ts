const MAX_LENGTH = 200;
const MAX_DEPTH = 10;
const PRIVATE_NAME = /^\.(?:ssh|git|env(?:\.(?!example$|sample$).*)?)$/i;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** Why a manifest may not hold this path. One that passes stays below its folder, on any system. */
export function faultInPath(path: string): string | undefined {
  const names = path.split("/");
  if (path.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  if (/^(?:[/\\~]|[a-z]:)/i.test(path)) return "is not relative";
  if (names.includes("..")) return "leads out of its folder";
  if (names.length > MAX_DEPTH) return `is more than ${MAX_DEPTH} folders deep`;
  if (/[\\:*?"<>|\p{C}\p{Zl}\p{Zp}]|~\d/u.test(path)) return "holds a character that not every system takes in a name";
  if (names.some((name) => PRIVATE_NAME.test(name))) return "names a private file";
  const isUnusable = (name: string): boolean => name === "" || /[. ]$/.test(name) || WINDOWS_DEVICE.test(name);
  return names.some(isUnusable) ? "holds a name that not every system can write" : undefined;
}

/** A path that would land on another, or be its folder, where letter case and composed accents do not count. */
export function clashAmong(paths: string[]): string | undefined {
  const keys = paths.map((path) => path.normalize().toUpperCase());
  return paths.find((_, place) =>
    keys.some((key, other) => other !== place && `${key}/`.startsWith(`${keys[place]}/`)),
  );
}
