import type { Dependency } from "../dependencies/dependency.ts";

/** Parts of a package's name that say what sort of thing it is, and not which. */
const GENERIC = new Set(
  `api app bundle cli client com common commons config core dev docker github gitlab go gradle impl io java js lib library
  loader maven net node operator org php plugin plugins py python rails ruby sdk server test testing tests tool tools types util utils
  webpack`.split(/\s+/),
);

/** What people call it: `moment` for `@types/moment`, `log4j-core` for `org.apache:log4j-core`, `yaml` for `gopkg.in/yaml.v2`. */
export function shortNameOf(name: string): string {
  return (
    name
      .toLowerCase()
      .replace(/[/.]v\d+$/, "")
      .split(/[/:]/)
      .at(-1) as string
  ).replace(/^(?:[a-z]+\.){2,}/, "");
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The words that tell it from other packages. They come from its vendor if its own name has none, as `sentry/sdk`. */
export function tellingWordsOf(name: string): string[] {
  const telling = (text: string): string[] =>
    wordsOf(text).filter((word) => !GENERIC.has(word) && /\p{L}.|.\p{L}/u.test(word));
  const own = telling(shortNameOf(name));
  return own.length > 0 ? own : telling(name).slice(-1);
}

/** What stays the same when a package changes its vendor, or is split into an API and a core. */
export function essenceOf(name: string): string {
  const words = wordsOf(shortNameOf(name)).filter(
    (word) => !/^(?:api|core|go|java|js|lib|maven|node|plugin|py|python)$/.test(word),
  );
  return words.some((word) => !GENERIC.has(word)) ? words.join(" ") : name.toLowerCase();
}

/** Whether a message speaks of the package, however it spaces the name. */
export function isNamedIn(text: string, name: string): boolean {
  const [words, telling] = [wordsOf(text), tellingWordsOf(name)];
  const said = new Set([...words, ...words.slice(1).map((word, place) => words[place] + word)]);
  return telling.length > 0 && (said.has(telling.join("")) || telling.every((word) => said.has(word)));
}

/** Whether a message has the first word of its name, as "Remove Starboard" has for `starboard-operator`. */
export function mentions(text: string, name: string): boolean {
  return isNamedIn(text, name) || wordsOf(text).includes(tellingWordsOf(name)[0] ?? "");
}

/** The same thing under a new vendor, registry or spelling. */
export function isRenaming(from: string, to: string): boolean {
  const [was, is] = [from, to].map((name) => tellingWordsOf(name).map((word) => word.replace(/\d+$/, "")));
  const within = (some: string[] = [], all: string[] = []): boolean =>
    some.length > 0 && some.every((word) => all.includes(word));
  return shortNameOf(from) === shortNameOf(to) || within(was, is) || within(is, was);
}

/** Whether one exists only to serve the other, as a plugin, an adapter or a set of type stubs does. */
export function isCompanionOf(name: string, parent: string): boolean {
  const [own, theirs] = [wordsOf(name), tellingWordsOf(parent)];
  return (
    shortNameOf(name).length > shortNameOf(parent).length &&
    theirs.length > 0 &&
    theirs.every((word) => own.includes(word))
  );
}

export function isTypeStub(name: string): boolean {
  return /^@types\/|^types-|-stubs$/.test(name);
}

/** A chart that is kept in the repository is one of its services, whether or not another chart depends on it. */
export function chartIn(path: string, text: string): Dependency[] {
  const name = /(?:^|\/)Chart\.yaml$/.test(path) ? /^name:\s*["']?([\w.-]+)/m.exec(text)?.[1] : undefined;
  return name ? [{ ecosystem: "helm", name, line: 1 }] : [];
}
