export type Explained = Error & { code?: string; guidance?: string; isPassing?: boolean };

/** What is quoted is someone's own text, and stays. A plain word is an argument only where a rule about it begins. */
const QUOTED_OR_ARGUMENT =
  /"(?:[^"\\]|\\.)*"|“[^”]*”|`[^`]*`|^[a-z_]+(?:\.\w+)*(?= (?:must|may|needs|is) )|(?<![\w./@-])[a-z]+(?:_[a-z]+)+(?![\w/@-]|\.\w)/g;
/** Advice, then a text to copy, whose fence is for a model. */
const WITH_BLOCK = /^(.*?)\n(`{3,})\n(.*)\n\2$/s;
const FOR_PROGRAMS = /\b[a-z]+_[a-z_]+\b|(?<!\S)--[a-z]|operation `/;

/** The hub words its errors for agents too. Here an argument is named as its field is, and advice on calls is left out. */
export function explain(
  { message, code, guidance }: Explained,
  labelOf?: (name: string) => string | undefined,
): string {
  const isAboutArguments = code === "usage" || code?.startsWith("invalid");
  const reason = message.replace(QUOTED_OR_ARGUMENT, (found) => {
    if (/^["“`]/.test(found)) return found;
    const [name = ""] = found.split(".");
    const label = labelOf?.(name);
    if (label) return `“${label}”`;
    return isAboutArguments
      ? name
          .replace(/_ids?$/, "")
          .replace(/s?_at$/, " date")
          .replaceAll("_", " ")
      : found;
  });
  const opening = reason.startsWith(message.split(" ")[0] ?? "")
    ? reason
    : reason.replace(/^./, (a) => a.toUpperCase());
  const [, advice = guidance, , block] = WITH_BLOCK.exec(guidance ?? "") ?? [];
  const said = advice && !FOR_PROGRAMS.test(advice) ? `${opening} ${advice}` : opening;
  return block === undefined ? said : `${said}\n\n${block}`;
}
