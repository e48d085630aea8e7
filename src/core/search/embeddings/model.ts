import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { PrecedentError } from "../../../lib/errors.ts";
import { Encoder } from "./encoder.ts";

export interface ModelFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** Pinned to one revision, since the line between strong and weak was measured with these very weights. */
export const MODEL_PATH = "sentence-transformers/all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41";

const MODEL_FILES: ModelFile[] = [
  { name: "vocab.txt", bytes: 231_508, sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3" },
  {
    name: "model.safetensors",
    bytes: 90_868_376,
    sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
  },
];

const encoders = new Map<string, Encoder>();

export function modelFolder(home: string): string {
  return resolve(process.env.PRECEDENT_MODEL_DIR || join(home, "models", "all-MiniLM-L6-v2"));
}

/** Goes by size, which is cheap enough for every command. The download checks the content. */
export function missingFiles(folder: string): ModelFile[] {
  return MODEL_FILES.filter(
    ({ name, bytes }) => statSync(join(folder, name), { throwIfNoEntry: false })?.size !== bytes,
  );
}

/** Loaded once in a process. It never downloads anything. */
export function encoderIn(folder: string): Encoder {
  const loaded = encoders.get(folder);
  if (loaded) return loaded;
  const missing = missingFiles(folder).map(({ name }) => name);
  if (missing.length > 0) throw new PrecedentError("no_model", `${folder} lacks an intact ${missing.join(" and ")}`);
  const encoder = new Encoder(folder);
  encoders.set(folder, encoder);
  return encoder;
}
