import { useRef, useState } from "react";
import { oneLine } from "../../src/lib/text.ts";
import type { Fields } from "./dialog.tsx";

/**
 * For a form on something that others can change while it is open. `now` is each field's text as the hub has it.
 * `editsIn` gives only the fields that were edited, and refuses once to write over another's edit of the same one.
 */
export function useEdits<Name extends string>(now: Record<Name, string>) {
  const [opened] = useState(now);
  const known = useRef(now);
  const editsIn = ({ text }: Pick<Fields, "text">): Partial<Record<Name, string>> => {
    const edited = (Object.keys(now) as Name[]).filter((name) => text(name) !== opened[name].trim());
    const clash = edited.find((name) => now[name] !== known.current[name] && now[name].trim() !== text(name));
    known.current = now;
    if (clash) {
      const theirs = oneLine(now[clash].replace(/\n+/g, " / "), 300);
      throw new Error(`Someone changed its ${clash} meanwhile, to “${theirs}”. Save again to replace that.`);
    }
    return Object.fromEntries(edited.map((name) => [name, text(name)])) as Partial<Record<Name, string>>;
  };
  return { opened, editsIn };
}
