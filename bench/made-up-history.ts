/** Commits for `git fast-import`: most change a source file, every tenth a version, and every fiftieth a package. */
export function madeUpHistory(from: number, count: number): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  return Array.from({ length: count }, (_, place) => {
    const number = from + place;
    const first = Math.floor(number / 50);
    const packages = Array.from({ length: 40 }, (_, at) => [`tool${first + at}x`, `1.${number}.0`]);
    const [path, text] =
      number % 10 === 0
        ? ["package.json", JSON.stringify({ dependencies: Object.fromEntries(packages) }, null, 2)]
        : [`src/part-${number % 30}/file-${number % 900}.ts`, `export const step = ${number};\n`];
    const message = number % 50 === 0 ? `Replace tool${first - 1}x with tool${first + 39}x` : `Change step ${number}`;
    const parent = place === 0 && from > 0 ? "from refs/heads/main^0\n" : "";
    const committer = `committer Bench <bench@example.com> ${1_700_000_000 + number * 600} +0000`;
    return `commit refs/heads/main\n${committer}\n${data(message)}${parent}M 644 inline ${path}\n${data(text)}`;
  }).join("");
}
