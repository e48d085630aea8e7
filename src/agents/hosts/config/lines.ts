export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset just past the line that holds `offset`, its ending included. */
export function nextLine(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

export function splice(text: string, start: number, end: number, inserted = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Adds lines at the end, a blank line apart from what is there. */
export function appendParagraph(text: string, lines: string[]): string {
  const eol = lineEnding(text);
  const gap = text === "" ? "" : text.endsWith("\n") ? eol : eol + eol;
  return text + gap + lines.join(eol) + eol;
}

/** Removes the lines from `start` to `end` and one blank line above them: the reverse of `appendParagraph`. */
export function removeParagraph(text: string, start: number, end: number): string {
  const first = lineStart(text, start);
  const above = lineStart(text, Math.max(first - 1, 0));
  return splice(text, text.slice(above, first).trim() === "" ? above : first, nextLine(text, end));
}
