import type { Indexed } from "../../core/search/collection.ts";
import type { Fields } from "../../lib/front-matter.ts";
import { parseSpecFile, textDetailsOf } from "./format.ts";
import { CHANGE_STATUSES, type ChangeDetails, idOf, keyOf, LABELS, PHASES, type SpecSummary } from "./specs.ts";

export function indexSpec(path: string, text: string): Indexed<SpecSummary> | undefined {
  const key = keyOf(path);
  if (!key) return undefined;
  const file = parseSpecFile(text);
  const faults: string[] = [];
  const filed = { id: idOf(key), path };
  const item: SpecSummary =
    key.type === "change"
      ? { ...key, ...filed, ...changeDetailsOf(file.fields, faults) }
      : { ...key, ...filed, ...textDetailsOf(file) };
  const labels = [LABELS.type(key.type), LABELS.key(key)];
  if (item.type !== "living") labels.push(LABELS.change(item.change));
  else if (item.mergedFrom) labels.push(LABELS.mergedFrom(item.mergedFrom));
  return {
    item,
    // A change's own file holds no text to find.
    document:
      key.type === "change"
        ? { title: "", keys: [], body: "" }
        : { title: item.title ?? "", keys: item.id.split("/"), body: file.content },
    order: Date.parse(item.updated ?? "") || 0,
    labels,
    fault: faults.join(" ") || undefined,
  };
}

function changeDetailsOf(fields: Fields, faults: string[]): ChangeDetails & { title?: string; updated?: string } {
  const choice = <Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined => {
    const given = fields.text(key)?.toLowerCase();
    const chosen = choices.find((one) => one === given);
    if (given && !chosen) faults.push(`Its ${key} must be one of ${choices.join(", ")}.`);
    return chosen;
  };
  return {
    title: fields.text("title"),
    updated: fields.text("updated"),
    status: choice("status", CHANGE_STATUSES),
    phase: choice("phase", PHASES),
    sprintId: fields.text("sprint_id"),
    produced: fields.list("produced"),
    informed: fields.list("informed"),
  };
}
