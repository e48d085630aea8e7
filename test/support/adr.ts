/** An ADR as adr-tools writes it. `rejected` maps each alternative to its reason. */
export function adrText(number, title, { status = "Accepted", date = "2024-03-01", rejected = {} } = {}) {
  const alternatives = Object.entries(rejected).map(([name, reason]) => `\n### ${name}\n\n${reason}\n`);
  const ruledOut = alternatives.length > 0 ? `\n## Rejected Alternatives\n${alternatives.join("")}` : "";
  return `# ${number}. ${title}\n\nDate: ${date}\n\n## Status\n\n${status}\n\n## Context\n\nWe had to choose.\n\n## Decision\n\nWe will do this: ${title}.\n\n## Consequences\n\nFewer parts.\n${ruledOut}`;
}
