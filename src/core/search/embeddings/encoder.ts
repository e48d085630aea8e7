import { openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { Kernels, type Quantised, type Rows } from "./kernels.ts";
import { WordPieces } from "./word-pieces.ts";

// The shape of all-MiniLM-L6-v2, a BERT.
const WIDTH = 384;
const INNER_WIDTH = 1536;
const LAYERS = 6;
const HEAD_WIDTH = 32;
const NORM_EPSILON = 1e-12;
/** The length that the model was trained on. Twice as many found no more decisions and took twice as long. */
const MAX_TOKENS = 128;
const MEMORY_BYTES = 27 * 2 ** 20;

interface Dense {
  weights: Quantised;
  bias: Float32Array;
}

interface Norm {
  gain: Float32Array;
  bias: Float32Array;
}

type Layer = Record<"query" | "key" | "value" | "attended" | "expand" | "contract", Dense> &
  Record<"afterAttention" | "afterFeedForward", Norm>;

/**
 * Runs the sentence model straight from its published weights. A general runtime takes ten times as long to
 * start, which a command that runs on every prompt cannot afford.
 */
export class Encoder {
  readonly #kernels = new Kernels(MEMORY_BYTES);
  readonly #hidden = this.#kernels.floats(MAX_TOKENS * WIDTH);
  readonly #update = this.#kernels.floats(MAX_TOKENS * WIDTH);
  readonly #queries = this.#kernels.floats(MAX_TOKENS * WIDTH);
  readonly #keys = this.#kernels.floats(MAX_TOKENS * WIDTH);
  /** One row for each dimension, one column for each token. */
  readonly #values = this.#kernels.floats(MAX_TOKENS * WIDTH);
  readonly #wide = this.#kernels.floats(MAX_TOKENS * INNER_WIDTH);
  readonly #noBias = this.#kernels.floats(MAX_TOKENS);
  readonly #left = this.#kernels.quantised(MAX_TOKENS, INNER_WIDTH);
  readonly #right = this.#kernels.quantised(MAX_TOKENS, HEAD_WIDTH);

  readonly #pieces: WordPieces;
  readonly #read: TensorReader;
  readonly #layers: Layer[];
  readonly #firstNorm: Norm;
  readonly #segment = new Float32Array(WIDTH);

  constructor(folder: string) {
    this.#pieces = new WordPieces(readFileSync(join(folder, "vocab.txt"), "utf8"));
    this.#read = openTensors(join(folder, "model.safetensors"));
    this.#read("embeddings.token_type_embeddings.weight", this.#segment);
    this.#firstNorm = this.#loadNorm("embeddings");
    this.#layers = Array.from({ length: LAYERS }, (_, index) => this.#loadLayer(`encoder.layer.${index}`));
  }

  /** The meaning of the start of a text, as a vector of length 1. */
  embed(text: string): Float32Array {
    const tokens = this.#pieces.encode(text, MAX_TOKENS);
    const rows = Math.ceil(tokens.length / 8) * 8;
    this.#hidden.fill(0, 0, rows * WIDTH);
    this.#read("embeddings.position_embeddings.weight", this.#update.subarray(0, tokens.length * WIDTH));
    tokens.forEach((token, row) => {
      const vector = this.#hidden.subarray(row * WIDTH, (row + 1) * WIDTH);
      this.#read("embeddings.word_embeddings.weight", vector, token * WIDTH);
      for (let at = 0; at < WIDTH; at++) vector[at] = (vector[at] as number) + (this.#segment[at] as number);
    });
    this.#addAndNormalise(tokens.length, this.#firstNorm);
    for (const layer of this.#layers) {
      this.#attend(layer, rows, tokens.length);
      this.#addAndNormalise(tokens.length, layer.afterAttention);
      this.#apply(layer.expand, this.#hidden, rows, this.#wide);
      this.#kernels.gelu(this.#wide.subarray(0, rows * INNER_WIDTH));
      this.#apply(layer.contract, this.#wide, rows, this.#update);
      this.#addAndNormalise(tokens.length, layer.afterFeedForward);
    }
    const sum = new Float32Array(WIDTH);
    for (let at = 0; at < tokens.length * WIDTH; at++)
      sum[at % WIDTH] = (sum[at % WIDTH] as number) + (this.#hidden[at] as number);
    const length = Math.hypot(...sum);
    return sum.map((value) => value / length);
  }

  #attend({ query, key, value, attended }: Layer, rows: number, tokens: number): void {
    const kernels = this.#kernels;
    const input = kernels.quantise(whole(this.#hidden, rows, WIDTH), this.#left);
    kernels.multiply(input, query.weights, query.bias, this.#queries);
    kernels.multiply(input, key.weights, key.bias, this.#keys);
    // The values' bias is added after mixing instead, which is the same because a token's shares sum to 1.
    kernels.multiply(value.weights, input, this.#noBias, this.#values);
    for (let start = 0; start < WIDTH; start += HEAD_WIDTH) {
      const head = (all: Float32Array) => ({ values: all.subarray(start), rows, columns: HEAD_WIDTH, stride: WIDTH });
      const queries = kernels.quantise(head(this.#queries), this.#left);
      kernels.multiply(queries, kernels.quantise(head(this.#keys), this.#right), this.#noBias, this.#wide);
      for (let row = 0; row < rows; row++) softmax(this.#wide.subarray(row * rows, (row + 1) * rows), tokens);
      const shares = kernels.quantise(whole(this.#wide, rows, rows), this.#left);
      const values = kernels.quantise(whole(this.#values.subarray(start * rows), HEAD_WIDTH, rows), this.#right);
      kernels.multiply(shares, values, value.bias.subarray(start), this.#update.subarray(start), WIDTH);
    }
    this.#apply(attended, this.#update, rows, this.#update);
  }

  #apply({ weights, bias }: Dense, input: Float32Array, rows: number, output: Float32Array): void {
    const columns = weights.values.length / weights.units.length;
    this.#kernels.multiply(this.#kernels.quantise(whole(input, rows, columns), this.#left), weights, bias, output);
  }

  #addAndNormalise(tokens: number, { gain, bias }: Norm): void {
    const hidden = this.#hidden;
    const update = this.#update;
    for (let start = 0; start < tokens * WIDTH; start += WIDTH) {
      let sum = 0;
      let squares = 0;
      for (let at = start; at < start + WIDTH; at++) {
        const value = (hidden[at] as number) + (update[at] as number);
        hidden[at] = value;
        sum += value;
        squares += value * value;
      }
      const mean = sum / WIDTH;
      const spread = Math.sqrt(squares / WIDTH - mean * mean + NORM_EPSILON);
      for (let at = 0; at < WIDTH; at++) {
        hidden[start + at] =
          (((hidden[start + at] as number) - mean) / spread) * (gain[at] as number) + (bias[at] as number);
      }
    }
  }

  #loadLayer(name: string): Layer {
    return {
      query: this.#loadDense(`${name}.attention.self.query`, WIDTH, WIDTH),
      key: this.#loadDense(`${name}.attention.self.key`, WIDTH, WIDTH),
      value: this.#loadDense(`${name}.attention.self.value`, WIDTH, WIDTH),
      attended: this.#loadDense(`${name}.attention.output.dense`, WIDTH, WIDTH),
      afterAttention: this.#loadNorm(`${name}.attention.output`),
      expand: this.#loadDense(`${name}.intermediate.dense`, INNER_WIDTH, WIDTH),
      contract: this.#loadDense(`${name}.output.dense`, WIDTH, INNER_WIDTH),
      afterFeedForward: this.#loadNorm(`${name}.output`),
    };
  }

  /** Passes the floats through a small buffer, so that only their 16-bit form takes up memory. */
  #loadDense(name: string, rows: number, columns: number): Dense {
    const weights = this.#kernels.quantised(rows, columns);
    for (let row = 0; row < rows; row += MAX_TOKENS) {
      this.#read(`${name}.weight`, this.#wide.subarray(0, MAX_TOKENS * columns), row * columns);
      const space = { values: weights.values.subarray(row * columns), units: weights.units.subarray(row) };
      this.#kernels.quantise(whole(this.#wide, MAX_TOKENS, columns), space);
    }
    return { weights, bias: this.#read(`${name}.bias`, this.#kernels.floats(rows)) };
  }

  #loadNorm(name: string): Norm {
    return {
      gain: this.#read(`${name}.LayerNorm.weight`, new Float32Array(WIDTH)),
      bias: this.#read(`${name}.LayerNorm.bias`, new Float32Array(WIDTH)),
    };
  }
}

function whole(values: Float32Array, rows: number, columns: number): Rows {
  return { values, rows, columns, stride: columns };
}

/** Turns one token's scores into shares of its attention. The padding after the last token gets none. */
function softmax(scores: Float32Array, tokens: number): void {
  let top = -Infinity;
  for (let at = 0; at < tokens; at++) top = Math.max(top, scores[at] as number);
  let sum = 0;
  for (let at = 0; at < tokens; at++) {
    scores[at] = Math.exp(((scores[at] as number) - top) / Math.sqrt(HEAD_WIDTH));
    sum += scores[at] as number;
  }
  for (let at = 0; at < scores.length; at++) scores[at] = at < tokens ? (scores[at] as number) / sum : 0;
}

/** Fills `into` from the named tensor, after skipping that many numbers. */
type TensorReader = (name: string, into: Float32Array, skip?: number) => Float32Array;

/** A safetensors file is the length of a JSON header, the header, then the data that it points into. */
function openTensors(path: string): TensorReader {
  const file = openSync(path, "r");
  const bytesAt = (position: number, length: number) => {
    const bytes = Buffer.alloc(length);
    readSync(file, bytes, 0, length, position);
    return bytes;
  };
  const headerLength = bytesAt(0, 8).readUInt32LE();
  const header: Record<string, { data_offsets: [number, number] }> = JSON.parse(bytesAt(8, headerLength).toString());
  return (name, into, skip = 0) => {
    const tensor = header[name];
    if (!tensor) throw new Error(`${path} has no tensor ${name}`);
    readSync(file, into, 0, into.byteLength, 8 + headerLength + tensor.data_offsets[0] + skip * 4);
    return into;
  };
}
