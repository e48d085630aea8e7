import { accessSync, constants, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";

type Loader = (module: NodeJS.Module, file: string) => unknown;

/** V8 keeps only the functions that have run, so now and then the cache is saved again with those of another path. */
const SHARE_OF_RUNS_THAT_SAVE = 1 / 8;
/** A real `import()` needs Node's own loader. */
const IMPORTS = /\bimport\([`"']/;

/**
 * Has the files of the bundle loaded with V8's compiled code, which saves a hook or a command a fifth of its time. Node's own cache
 * came only with version 22. Ours lies beside the bundle, where only those can write who could change the code anyway.
 */
export function cacheCompiledCode(bundle: string): void {
  const folder = join(bundle, ".compiled");
  const loaded: { script: Script; cache: string; size: number }[] = [];
  const loaders = require.extensions as Record<string, Loader>;
  const plain = loaders[".js"] as Loader;
  loaders[".cjs"] = (module, file) => {
    const source = dirname(file) === bundle ? readFileSync(file, "utf8") : undefined;
    if (source === undefined || IMPORTS.test(source)) return plain(module, file);
    // The file's name holds a hash of its text, and V8 refuses what another version of it has made.
    const cache = join(folder, `${basename(file)}.${process.version}-${process.arch}`);
    const cachedData = attempt(() => readFileSync(cache));
    const script = new Script(`(function(exports,require,module,__filename,__dirname){${source}\n})`, {
      filename: file,
      cachedData,
    });
    loaded.push({ script, cache, size: script.cachedDataRejected ? 0 : (cachedData?.length ?? 0) });
    return script.runInThisContext()(module.exports, require, module, file, bundle);
  };

  process.on("exit", () =>
    attempt(() => {
      if (loaded.every(({ size }) => size > 0) && Math.random() > SHARE_OF_RUNS_THAT_SAVE) return;
      accessSync(bundle, constants.W_OK);
      mkdirSync(folder, { recursive: true });
      for (const { script, cache, size } of loaded) {
        const data = script.createCachedData();
        if (data.length <= size) continue;
        writeFileSync(`${cache}.${process.pid}`, data, { flush: true });
        renameSync(`${cache}.${process.pid}`, cache);
      }
    }),
  );
}

/** Without a cache, everything works all the same. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
