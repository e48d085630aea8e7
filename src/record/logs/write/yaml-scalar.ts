import { stringify } from "yaml";

/** In quotes only where it has to be. A number or a date stays bare, and so keeps its type. */
export function yamlScalar(value: string): string {
  return stringify(value, { schema: "failsafe", lineWidth: 0 }).trimEnd();
}
