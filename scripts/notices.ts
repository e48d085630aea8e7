import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { BundledPackage } from "./bundled-packages.ts";

/** The licences of bundled packages, which must travel with their code. */
export function noticesFor(packages: BundledPackage[]): string {
  const notices = packages.map(({ name, version, license, folder }) => {
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)(?:[.-].*)?$/i.test(file));
    return [
      `${name} ${version} (${license})`,
      ...texts.map((file) => readFileSync(join(folder, file), "utf8").trim()),
    ].join("\n\n");
  });
  return `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
