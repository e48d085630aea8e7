import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { onTestFinished } from "vitest";

/**
 * Stands between a browser and the hub, and streams. Requests whose method and path match `down` never arrive; for
 * `loses` the hub does the work and the reply is dropped; for `holds` the reply waits until `release()`.
 */
export async function browserProxy(hub) {
  const held = [];
  const proxy = { down: null, loses: null, holds: null, requests: [], held };
  const release = () => {
    proxy.holds = null;
    for (const pass of held.splice(0)) pass();
  };
  const server = createServer((request, response) => {
    const { method, url, headers, socket } = request;
    const line = `${method} ${url}`;
    proxy.requests.push(line);
    if (proxy.down?.test(line)) return socket.destroy();
    const upstream = forward(hub.url + url, { method, headers }, (answer) => {
      const pass = () => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      if (proxy.loses?.test(line)) socket.destroy();
      else if (proxy.holds?.test(line)) held.push(pass);
      else pass();
    });
    response.on("close", () => upstream.destroy());
    request.pipe(upstream.on("error", () => socket.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}`, release });
}
