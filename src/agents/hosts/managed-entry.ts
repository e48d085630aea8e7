import { ConfigText, type KeyPath, type Syntax } from "./config/config-text.ts";

/**
 * Something of ours in a file that may hold other things too. Setting up, removing and reporting all come from its two
 * functions, which take a file's text (empty if there is no file) and return it unchanged when there is nothing to do.
 */
export interface ManagedEntry {
  file: string;
  /** What a person would call it. */
  name: string;
  /** Tells it from other entries of the same name in the same file. */
  key?: string;
  add(text: string): string;
  remove(text: string): string;
  /** The entry is the whole file, so a copy that someone edited is backed up before it is replaced. */
  wholeFile?: boolean;
  /** A person might have written the same, so it is removed only if a receipt shows that we added it. */
  needsReceipt?: boolean;
}

export interface ConfigFile {
  file: string;
  syntax: Syntax;
}

export interface ConfigEdits {
  add(config: ConfigText): void;
  remove(config: ConfigText): void;
}

export function configEntry({ file, syntax }: ConfigFile, name: string, edits: ConfigEdits): ManagedEntry {
  const edit = (direction: keyof ConfigEdits) => (text: string) => {
    const config = new ConfigText(syntax, text);
    edits[direction](config);
    return config.text;
  };
  return { file, name, add: edit("add"), remove: edit("remove") };
}

/** One string in a list, such as a permission. */
export function listEntry(place: ConfigFile, name: string, path: KeyPath, item: string): ManagedEntry {
  const entry = configEntry(place, name, {
    add(config) {
      if (!config.list(path).includes(item)) config.append(path, item);
    },
    remove(config) {
      config.remove([...path, config.list(path).indexOf(item)]);
    },
  });
  return { ...entry, needsReceipt: true };
}

export function fileEntry(file: string, name: string, content: string): ManagedEntry {
  return { file, name, add: () => content, remove: (text) => (text === content ? "" : text), wholeFile: true };
}
