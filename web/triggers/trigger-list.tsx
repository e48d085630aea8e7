import "./triggers.css";
import { TRIGGER_NAMES, type TriggerChanges, type Triggers } from "../../src/record/triggers/triggers.ts";
import { Properties } from "../ui/page.tsx";
import { TRIGGER_LABELS, type TriggerName, valuesOf } from "./names.ts";

/** Every value of every trigger. With `changes`, those that would come and go are marked. */
export function TriggerList({ triggers, changes = {} }: { triggers: Triggers; changes?: TriggerChanges }) {
  const listOf = (name: TriggerName) => {
    const [before, after] = [valuesOf(triggers, name), valuesOf({ ...triggers, ...changes }, name)];
    const items = [...new Set([...before, ...after])].map((value) => {
      const text = name.startsWith("files") ? <code>{value}</code> : value;
      if (!after.includes(value))
        return (
          <li key={value}>
            <del data-tone="red">{text}</del>
          </li>
        );
      return <li key={value}>{before.includes(value) ? text : <ins data-tone="green">{text}</ins>}</li>;
    });
    return items.length > 0 && <ul>{items}</ul>;
  };
  return (
    <div className="card padded triggers">
      <Properties of={Object.fromEntries(TRIGGER_NAMES.map((name) => [TRIGGER_LABELS[name], listOf(name)]))} />
    </div>
  );
}
