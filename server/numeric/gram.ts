import { readFileSync } from 'node:fs';
import { assetPath } from '../paths.ts';

const BYTES_PER_PAGE = 65_536;
/** A batch stays in the first-level cache while the kernel passes over it. */
const ROWS_PER_BATCH = 48;
let kernel: WebAssembly.Module | undefined;

/** Sums JᵀJ one row of J at a time. */
export class Gram {
  /** Write a row's values from the index that `nextRow` returns. */
  readonly rows: Float32Array;
  private readonly sums: Float32Array;
  private readonly stride: number;
  private readonly addGram: (rows: number, rowCount: number, width: number, out: number) => void;
  private pending = 0;

  constructor(readonly width: number) {
    this.stride = 4 * Math.ceil(width / 4);
    const memory = new WebAssembly.Memory({
      initial: Math.ceil((4 * this.stride * (ROWS_PER_BATCH + this.stride)) / BYTES_PER_PAGE),
    });
    kernel ??= new WebAssembly.Module(readFileSync(assetPath('gram.wasm')));
    this.addGram = new WebAssembly.Instance(kernel, { env: { memory } }).exports.addGram as Gram['addGram'];
    this.rows = new Float32Array(memory.buffer, 0, ROWS_PER_BATCH * this.stride);
    this.sums = new Float32Array(memory.buffer, this.rows.byteLength, this.stride ** 2);
  }

  /** Starts a row of zeros, and returns where it lies in `rows`. */
  nextRow(): number {
    if (this.pending === ROWS_PER_BATCH) this.flush();
    return this.stride * this.pending++;
  }

  /** The whole symmetric matrix, row-major. The sum then starts again from zero. */
  take(): Float64Array {
    this.flush();
    const { width, stride, sums } = this;
    const matrix = new Float64Array(width * width);
    for (let row = 0; row < width; row++) {
      for (let column = 0; column <= row; column++) {
        matrix[row * width + column] = sums[row * stride + column];
        matrix[column * width + row] = sums[row * stride + column];
      }
    }
    sums.fill(0);
    return matrix;
  }

  private flush(): void {
    this.addGram(this.rows.byteOffset, this.pending, this.stride, this.sums.byteOffset);
    this.rows.fill(0);
    this.pending = 0;
  }
}

/** The upper-left `size`² of a matrix that is `width` wide. */
export function leadingBlock(matrix: Float64Array, width: number, size: number): Float64Array {
  const block = new Float64Array(size * size);
  for (let row = 0; row < size; row++) block.set(matrix.subarray(row * width, row * width + size), row * size);
  return block;
}
