import assembled from "./kernels.json" with { type: "json" };

/** Rows of 16-bit integers in the kernels' memory, each with the worth of one unit. */
export interface Quantised {
  values: Int16Array;
  units: Float32Array;
}

/** Rows of floats in the kernels' memory, which may be some of the columns of a wider matrix. */
export interface Rows {
  values: Float32Array;
  rows: number;
  columns: number;
  stride: number;
}

interface Exports {
  quantiseRow(from: number, columns: number, to: number): number;
  multiplyFour(...pointersAndSizes: number[]): void;
  gelu(at: number, end: number): void;
}

// Node's types leave WebAssembly to the browser's library.
declare const WebAssembly: {
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Exports };
};

const PAGE_BYTES = 65_536;
const CACHE_LINE = 64;

/** Matrix arithmetic over one fixed block of memory. Row counts and column counts are multiples of 8. */
export class Kernels {
  readonly #exports: Exports;
  readonly #buffer: ArrayBuffer;
  #used = 0;

  constructor(bytes: number) {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    const module = new WebAssembly.Module(Buffer.from(assembled.base64, "base64"));
    this.#exports = new WebAssembly.Instance(module, { host: { memory } }).exports;
    this.#buffer = memory.buffer;
  }

  floats(length: number): Float32Array {
    return new Float32Array(this.#buffer, this.#take(length * 4), length);
  }

  quantised(rows: number, columns: number): Quantised {
    return {
      values: new Int16Array(this.#buffer, this.#take(rows * columns * 2), rows * columns),
      units: this.floats(rows),
    };
  }

  /** Returns the part of `space` that now holds the rows. */
  quantise({ values, rows, columns, stride }: Rows, space: Quantised): Quantised {
    const from = values.byteOffset;
    const to = space.values.byteOffset;
    for (let row = 0; row < rows; row++) {
      space.units[row] = this.#exports.quantiseRow(from + row * stride * 4, columns, to + row * columns * 2);
    }
    return { values: space.values.subarray(0, rows * columns), units: space.units.subarray(0, rows) };
  }

  /** Sets `out[i * stride + j]` to the dot product of row i of `a` and row j of `b`, plus `bias[j]`. */
  multiply(a: Quantised, b: Quantised, bias: Float32Array, out: Float32Array, stride = b.units.length): void {
    const rowBytes = b.values.byteLength / b.units.length;
    for (let row = 0; row < b.units.length; row += 4) {
      this.#exports.multiplyFour(
        a.values.byteOffset,
        a.units.byteOffset,
        a.units.length,
        b.values.byteOffset + row * rowBytes,
        b.units.byteOffset + row * 4,
        rowBytes,
        bias.byteOffset + row * 4,
        out.byteOffset + row * 4,
        stride * 4,
      );
    }
  }

  gelu(values: Float32Array): void {
    this.#exports.gelu(values.byteOffset, values.byteOffset + values.byteLength);
  }

  #take(bytes: number): number {
    const start = this.#used;
    this.#used += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    return start;
  }
}
