import { build, type InlineConfig, type Rolldown } from "vite";

/** Builds the web app and the graph file's script into dist/web, and returns the ids of the modules in them. */
export async function buildWeb(): Promise<string[]> {
  const built = await Promise.all([
    bundle({ outDir: "../dist/web", assetsInlineLimit: 0, modulePreload: { polyfill: false } }),
    bundle({
      outDir: "../dist/web/graph",
      lib: {
        entry: "graph/graph-file.tsx",
        name: "graph",
        formats: ["iife"],
        fileName: () => "graph.js",
        cssFileName: "graph",
      },
    }),
  ]);
  return built.flat();
}

async function bundle(options: InlineConfig["build"]): Promise<string[]> {
  const built = await build({
    root: "web",
    configFile: false,
    logLevel: "warn",
    define: { "process.env.NODE_ENV": '"production"' },
    build: {
      // The first browsers with `light-dark()`, which the tokens use.
      target: ["chrome123", "firefox125", "safari17.5"],
      emptyOutDir: false,
      reportCompressedSize: false,
      rolldownOptions: {
        checks: { moduleLevelDirective: false, pluginTimings: false },
        // An import of one of Node's modules is only a warning by default, and would fail in the browser instead.
        onLog(level, log, handle) {
          if (level === "warn") throw new Error(log.message);
          handle(level, log);
        },
      },
      ...options,
    },
  });
  return ([built].flat() as Rolldown.RolldownOutput[])
    .flatMap(({ output }) => output)
    .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}
