import { useRef, useState } from "react";
import { oneLine } from "../../src/lib/text.ts";
import { readAfresh } from "../api/client.ts";
import type { Fields } from "./dialog.tsx";

/** The hub tidies a list's spaces, commas and case. */
const loosely = (text: string): string => text.replace(/[\s,]+/g, "").toLowerCase();

/**
 * For a form on something that others can change while it is open. `shown` is each field's text as the page has it.
 * `editsIn` gives only the fields that were edited, and refuses once to write over another's edit of the same ones.
 */
export function useEdits<Name extends string>(shown: Record<Name, string>) {
  const [opened] = useState(shown);
  const [known] = useState({ ...shown });
  const latest = useRef(shown);
  latest.current = shown;
  // A try that got no reply may have been saved, so its fields count as edited even once they are put back.
  const [tried] = useState(new Map<Name, string[]>());

  const editsIn = async ({ text }: Pick<Fields, "text">): Promise<Partial<Record<Name, string>>> => {
    // The change feed may have been down.
    await readAfresh();
    const now = latest.current;
    const edited = (Object.keys(now) as Name[]).filter((name) => text(name) !== opened[name].trim() || tried.has(name));
    const isOwn = (name: Name): boolean =>
      now[name].trim() === text(name) || Boolean(tried.get(name)?.includes(loosely(now[name])));
    const clashes = edited.filter((name) => now[name] !== known[name] && !isOwn(name));
    // Only what is shown counts as known. Another field may yet be edited.
    for (const name of clashes) known[name] = now[name];
    if (clashes.length > 0) {
      const theirs = clashes.map((name) => `${name} to “${oneLine(now[name].replace(/\n+/g, " / "), 300)}”`);
      throw new Error(`Changed meanwhile: ${theirs.join("; ")}. Save again to replace that.`);
    }
    for (const name of edited) tried.set(name, [...(tried.get(name) ?? []), loosely(text(name))]);
    return Object.fromEntries(edited.map((name) => [name, text(name)])) as Partial<Record<Name, string>>;
  };
  return { opened, editsIn };
}
