import { readSync } from "node:fs";

type PipeBinding = { Pipe: new (type: number) => { open(descriptor: number): number } };

/** All of standard input. It never blocks, so a timer can give up on input that does not end. */
export async function readStandardInput(maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  const take = (chunk: Buffer): boolean => {
    chunks.push(chunk);
    size += chunk.length;
    return size <= maxBytes;
  };
  if (!takeWhatHasCome(take)) for await (const chunk of process.stdin) if (!take(chunk)) break;
  if (size > maxBytes) throw new Error(`Its input is larger than ${maxBytes >> 20} MB.`);
  return Buffer.concat(chunks).toString();
}

/**
 * True if that was all, as it nearly always is. `process.stdin` adds a fifth to Node's start-up, and `fs.read` keeps Node
 * from exiting while it waits. Opening the descriptor as a pipe is the one way to make a plain read not wait.
 */
function takeWhatHasCome(take: (chunk: Buffer) => boolean): boolean {
  try {
    if (process.platform === "win32") return false;
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    if (new Pipe(0).open(0) !== 0) return false;
    for (;;) {
      const chunk = Buffer.allocUnsafe(65_536);
      const length = readSync(0, chunk);
      if (length === 0 || !take(chunk.subarray(0, length))) return true;
    }
  } catch {
    return false;
  }
}
