import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";

/** The folders at the top of the disk that belong to Linux or macOS and to installed software. */
export const SYSTEM_FOLDERS = words(`
  bin sbin lib lib32 lib64 libx32 usr etc opt var tmp run dev proc sys nix gnu snap
  System Library Applications private cores`);

/** From the user's home. Where a tool keeps a login or settings beside its cache, only the cache is named. */
const IN_HOME = words(`
  .asdf .tool-versions .local/share/mise .config/mise/config.toml .nix-profile .local/state/nix/profiles
  .nvm .fnm .local/share/fnm .volta .nodenv .bun/bin .bun/install .deno/bin .npm/_cacache .yarn/berry/cache
  .local/share/pnpm .cache/node/corepack .cache/yarn .cache/ms-playwright .cache/node-gyp
  .pyenv .local/share/uv/python .local/share/uv/tools .local/share/pipx .local/pipx .local/share/virtualenvs .virtualenvs
  .cache/pypoetry/virtualenvs .local/share/pypoetry/venv .conda/envs
  .rustup .cargo/bin .cargo/registry .cargo/git/checkouts go/bin go/pkg/mod sdk
  .sdkman/candidates .jdks .m2/repository .m2/wrapper .gradle/caches/modules-2 .gradle/wrapper .gradle/jdks .ivy2/cache
  .rbenv .rvm .rubies .gem/ruby .local/share/gem/ruby .nuget/packages .ghcup .opam .pub-cache/hosted
  Library/pnpm Library/Python Library/Java Library/Caches/ms-playwright Library/Caches/Yarn Library/Caches/node/corepack`);

/** Each of these names a toolchain or a cache that lies elsewhere, with the parts of it to open. */
const PLACES: Record<string, string[]> = {
  ...Object.fromEntries(
    words(`
      ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR NVM_DIR FNM_DIR VOLTA_HOME PNPM_HOME COREPACK_HOME PLAYWRIGHT_BROWSERS_PATH
      PYENV_ROOT VIRTUAL_ENV CONDA_PREFIX RUSTUP_HOME GOROOT GOMODCACHE JAVA_HOME ANDROID_HOME RBENV_ROOT GEM_HOME
      NUGET_PACKAGES HOMEBREW_PREFIX SDKROOT DEVELOPER_DIR`).map((name) => [name, ["."]]),
  ),
  CARGO_HOME: ["bin", "registry", "git/checkouts"],
  GOPATH: ["bin", "pkg/mod"],
  GRADLE_USER_HOME: ["caches/modules-2", "wrapper", "jdks"],
  DOTNET_ROOT: ["dotnet", "host", "packs", "sdk", "sdk-manifests", "shared"],
};

/** What the programs in a `bin` folder load from beside it. */
const BESIDE_BIN = words("lib lib64 libexec include pyvenv.cfg");

const VARIABLES = new Set([
  ...Object.keys(PLACES),
  ...words(`
    PATH HOME USER LOGNAME SHELL PWD TMPDIR TERM COLORTERM NO_COLOR CI TZ LANG LANGUAGE SOURCE_DATE_EPOCH
    CC CXX AR CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG_PATH CMAKE_PREFIX_PATH
    NODE_ENV NODE_OPTIONS NODE_PATH PYTHONPATH PYENV_VERSION RBENV_VERSION GEM_PATH RUSTFLAGS RUSTUP_TOOLCHAIN
    GOFLAGS GOTOOLCHAIN CGO_ENABLED SSL_CERT_FILE SSL_CERT_DIR`),
]);

export function isBuildVariable(name: string): boolean {
  return VARIABLES.has(name) || name.startsWith("LC_");
}

/** Where toolchains and their caches may be. Not all of them exist. */
export function toolchainPaths(env: NodeJS.ProcessEnv): string[] {
  return [
    ...IN_HOME.map((path) => join(homedir(), path)),
    ...Object.entries(PLACES).flatMap(([name, parts]) =>
      foldersIn(env[name]).flatMap((folder) => parts.map((part) => join(folder, part))),
    ),
  ];
}

/** The folders on the PATH, and their libraries. */
export function programPaths(env: NodeJS.ProcessEnv): string[] {
  return foldersIn(env.PATH).flatMap((folder) =>
    basename(folder) === "bin" ? [folder, ...BESIDE_BIN.map((name) => join(dirname(folder), name))] : folder,
  );
}

function foldersIn(list = ""): string[] {
  return list.split(delimiter).filter((path) => isAbsolute(path));
}

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
