// Preloaded into a command, it writes the files that the command has loaded to LOADED_FILES_TO as it exits.
process.on("exit", () => {
  require("node:fs").writeFileSync(process.env.LOADED_FILES_TO, JSON.stringify(Object.keys(require.cache)));
});
