/** Lets callers go one at a time, in the order they came. */
export class Turns {
  #last: Promise<void> = Promise.resolve();

  /** Waits for the caller's turn, and returns the function that ends it. */
  take(): Promise<() => void> {
    const previous = this.#last;
    let end = (): void => {};
    this.#last = new Promise((resolve) => {
      end = resolve;
    });
    return previous.then(() => end);
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const end = await this.take();
    try {
      return await work();
    } finally {
      end();
    }
  }
}
