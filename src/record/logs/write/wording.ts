import { en, LANGUAGES, type Wording } from "../read/languages.ts";

export type { Wording };

export function wordingIn(language: string): Wording {
  return (LANGUAGES[language] ?? en).writes;
}

/** `phrase` has `$1` where the name goes. */
export function naming(phrase: string, name: string): string {
  return phrase.replace("$1", () => name);
}
