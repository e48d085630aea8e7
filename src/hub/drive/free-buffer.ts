import { MessageChannel } from "node:worker_threads";

const { port1: closedPort } = new MessageChannel();
closedPort.close();

/**
 * Gives a buffer's memory back now, and leaves it empty. Sockets and drivers allocate one for each piece of a file, and
 * V8 lets tens of megabytes of them pile up before it collects any. A part of a larger buffer is left alone.
 */
export function freeBuffer({ buffer, byteLength }: Uint8Array): void {
  // What is transferred to a closed port is dropped. Node 20 has no `buffer.transfer(0)`.
  if (byteLength > 0 && byteLength === buffer.byteLength) closedPort.postMessage(null, [buffer as ArrayBuffer]);
}
