import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Env, Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { webPath } from "../../../core/projects/installation.ts";
import type { Routes } from "../hub.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** The web app's files. They hold no data, so they need no credential. */
export function addWebApp<Bindings extends Env>(app: Hono<Bindings>, servedBy: "hub" | "checkout"): void {
  // Read at the start, so that a hub keeps serving one whole version while the package is upgraded under it.
  const page = readFileSync(webPath("index.html"), "utf8").replace("<html", `<html data-served-by="${servedBy}"`);
  const assets = new Map(readdirSync(webPath("assets")).map((name) => [name, readFileSync(webPath("assets", name))]));
  const compressed = new Map<string, Buffer<ArrayBuffer>>();

  app.on("GET", ["/", "/p/*", "/settings/*"], (request) =>
    request.html(page, 200, { "Content-Security-Policy": POLICY, "Cross-Origin-Opener-Policy": "same-origin" }),
  );

  app.get("/assets/:name", (request) => {
    const name = request.req.param("name");
    const bytes = assets.get(name);
    if (!bytes) return request.notFound();
    const headers = {
      "Content-Type": getMimeType(name) ?? "application/octet-stream",
      // Each name holds a hash of the file's content.
      "Cache-Control": "public, max-age=31536000, immutable",
      Vary: "Accept-Encoding",
    };
    if (!request.req.header("accept-encoding")?.includes("gzip")) return request.body(bytes, 200, headers);
    const gzipped = compressed.get(name) ?? gzipSync(bytes);
    compressed.set(name, gzipped);
    return request.body(gzipped, 200, { ...headers, "Content-Encoding": "gzip" });
  });
}

export const webRoutes: Routes = (app) => addWebApp(app, "hub");
