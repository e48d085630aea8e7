import { homedir } from "node:os";
import { join } from "node:path";

const LOGIN_VARIABLE =
  /^(?:(?:GH|GITHUB)_(?:ENTERPRISE_)?TOKEN|GITLAB_(?:ACCESS_)?TOKEN|(?:OAUTH|(?:CI_)?JOB)_TOKEN|(?:GH|GLAB)_CONFIG_DIR)$/;

/** Whether `gh` or `glab` takes a login from it. */
export function isForgeLogin(variable: string): boolean {
  return LOGIN_VARIABLE.test(variable);
}

/** Under it both programs are signed out, since they look for their settings in a folder that has none. */
export function withoutForgeLogins(env: NodeJS.ProcessEnv, scratch: string): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !isForgeLogin(name));
  return { ...Object.fromEntries(kept), GH_CONFIG_DIR: join(scratch, "gh"), GLAB_CONFIG_DIR: join(scratch, "glab") };
}

/** Every folder in which they may keep one. */
export function forgeLoginFolders(gitFolder: string | undefined): string[] {
  const { GH_CONFIG_DIR, GLAB_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
  const parents = [
    join(homedir(), ".config"),
    join(homedir(), "Library/Application Support"),
    XDG_CONFIG_HOME,
    gitFolder,
  ];
  const usual = parents.flatMap((parent) => (parent ? [join(parent, "gh"), join(parent, "glab-cli")] : []));
  return [...usual, GH_CONFIG_DIR, GLAB_CONFIG_DIR].flatMap((folder) => folder || []);
}
