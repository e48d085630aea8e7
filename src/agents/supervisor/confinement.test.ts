import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sandbox, writeFile } from "../../../test/support/sandbox.ts";
import { Home } from "../../core/projects/home.ts";
import { isWithin } from "../hosts/inside.ts";
import { confinementOf } from "./confinement.ts";

/** A clone directly in the home folder. Gives those of `files`, from that folder, that the model could read. */
function readableOf(files, { flags = {}, path = "", text = "" } = {}) {
  const box = sandbox({ repoName: "home/app" });
  vi.stubEnv("HOME", box.userHome);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const file of files) writeFile(join(box.userHome, file), text);
  const place = { home: new Home(box.home), cwd: box.repo, flags, executable: process.execPath };
  const { open, hidden, readable } = confinementOf(place, box.repo, { PATH: path.replaceAll("~", box.userHome) });
  const narrowest = (file) =>
    [open, ...hidden, ...readable].filter((one) => isWithin(file, one)).sort((a, b) => b.length - a.length)[0];
  return files.filter((file) => !hidden.includes(narrowest(join(box.userHome, file))));
}

test("a version manager that is a clone stays open, and any other clone does not", () => {
  expect(readableOf([".nvm/.git/HEAD", ".nvm/nvm.sh", "shop/.git/HEAD", "shop/.env"])).toEqual([
    ".nvm/.git/HEAD",
    ".nvm/nvm.sh",
  ]);
});

test("the PATH opens programs and their libraries, and never the home folder or a checkout", () => {
  const files = [".local/bin/tool", ".local/lib/tool.py", ".local/share/keyrings/login", ".npmrc", "shop/.git/HEAD"];

  expect(readableOf(files, { path: "~:~/.local/bin:~/shop" })).toEqual([".local/bin/tool", ".local/lib/tool.py"]);
});

test("opening the home folder leaves out tokens, and logins that are not named", () => {
  const files = [".npmrc", ".precedent/credentials.json", ".ssh/id_ed25519", ".netrc"];

  expect(readableOf(files, { flags: { allow_read: ["~", "~/.netrc"] } })).toEqual([".npmrc", ".netrc"]);
});

test("the logins of gh and glab are hidden wherever they are kept", () => {
  const files = [".config/gh/hosts.yml", "app/.git/glab-cli/config.yml", "app/.git/packed-refs"];

  expect(readableOf(files, { flags: { allow_read: ["~"] } })).toEqual(["app/.git/packed-refs"]);
});

test.each([
  ["url = https://ci:made-up@git.example/app", false],
  ["extraheader = AUTHORIZATION: basic bWFkZTp1cA==", false],
  ["url = https://ada@git.example/app", true],
  ["url = ssh://git@git.example:2222/app", true],
])("git's settings with %j are readable: %s", (line, isReadable) => {
  const files = ["app/.git/config", "app/.git/modules/vendor/lib/config"];

  expect(readableOf(files, { text: `[remote "origin"]\n${line}\n` })).toEqual(isReadable ? files : []);
});
