export const WIDTH = 100;

export function table(rows: string[][]): string {
  const width = Math.max(...rows.map(([left = ""]) => left.length)) + 2;
  const lineOf = ([left = "", right = ""]: string[]): string =>
    `  ${left.padEnd(width)}${wrap(right, WIDTH - width - 2).join(`\n${" ".repeat(width + 2)}`)}`.trimEnd();
  return rows.map(lineOf).join("\n");
}

export function wrap(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
}
