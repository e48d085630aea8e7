import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { EXECUTABLE } from "./sandbox.ts";

/** Starts the built `precedent ui` in a sandbox's repository. `stop` gives its exit code. */
export async function startUi(box, { nodeArgs = [], env = {} } = {}) {
  const child = spawn(process.execPath, [...nodeArgs, EXECUTABLE, "ui", "--no-open"], {
    cwd: box.repo,
    env: { ...box.env, ...env },
  });
  let output = "";
  const closed = once(child, "close").then(([code]) => code);
  const stop = () => child.kill() && closed;
  onTestFinished(stop);
  const link = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const found = /http:\S+(?=\n)/.exec(output);
        if (found) resolve(found[0]);
      });
    }
    closed.then((code) => reject(new Error(`ui exited ${code}: ${output}`)));
  });
  return { link, url: new URL(link).origin, stop, output: () => output };
}
