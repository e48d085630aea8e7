import { Refusal } from "../../lib/errors.ts";
import { findSecrets } from "../store/secrets.ts";

/** Refuses a write whose arguments hold a secret or a NUL, before any of it reaches a file. */
export function screenInput(value: unknown, name = ""): void {
  if (typeof value === "object" && value !== null) {
    for (const [key, inner] of Object.entries(value)) screenInput(inner, name ? `${name}.${key}` : key);
  }
  if (typeof value !== "string") return;
  if (value.includes("\0")) throw new Refusal("invalid_text", `${name} holds a NUL character.`);
  const [secret] = findSecrets(value);
  if (!secret) return;
  const where = `at character ${secret.start + 1}, starting "${value.slice(secret.start, secret.start + 3)}"`;
  throw new Refusal(
    "secret",
    `${name} holds what looks like a secret (${secret.kind}, ${where}). Nothing was stored.`,
    {
      guidance: "Take it out or say where it is kept instead, then send the rest again.",
    },
  );
}
