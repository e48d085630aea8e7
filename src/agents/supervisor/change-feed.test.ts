import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { followFeed } from "./change-feed.ts";

test("events are read in any form that the standard allows, and one that is cut off is dropped", async () => {
  const replies = [
    ':\r\n\r\ndata:{"type":\r\ndata: "ready"}\r\n\r\ndata: {"type":"cut off"}\n',
    'data: {"type":"task.créée"}\n\n',
  ];
  const server = createServer((_request, response) => response.end(replies.shift()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const [heard, stop] = [[], new AbortController()];
  const hear = ({ type }) => heard.push(type) === 2 && stop.abort();

  await followFeed(`http://127.0.0.1:${server.address().port}`, () => "token", hear, stop.signal);

  expect(heard).toEqual(["ready", "task.créée"]);
});
