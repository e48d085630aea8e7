import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { loadTools } from "../../catalog/catalog.ts";
import { defineCommand } from "../command.ts";
import { print } from "../terminal.ts";

export default defineCommand({
  description:
    "Run a team's hub. It keeps its data in SQLite under the home folder, or in the PostgreSQL database that " +
    "PRECEDENT_DATABASE_URL names.",
  input: v.object({
    port: v.optional(described(integer(0, 65_535), "7410 unless given; 0 takes a free one")),
    host: v.optional(described(v.string(), "The address to listen on, 127.0.0.1 unless given")),
    public_url: v.optional(described(v.string(), "Where members reach it, if that is through a proxy")),
  }),
  takesNoProject: true,
  examples: ["", "--public-url https://hub.example.com"],
  async run(flags, { home }) {
    const [{ configOf }, { serveHub }, { mcpRoutes }, tools] = await Promise.all([
      import("../../../hub/server/config.ts"),
      import("../../../hub/server/serve.ts"),
      import("../../mcp/hub-endpoints.ts"),
      loadTools(),
    ]);
    await serveHub(home, configOf(flags, process.env), { tools, routes: [mcpRoutes] }, print);
    return undefined;
  },
});
