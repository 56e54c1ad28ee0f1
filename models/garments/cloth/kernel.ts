// The SIMD kernel's side of the cloth: its functions, and the memory that it shares with TypeScript.

export const CLOTH_KERNEL_FILE = 'cloth.wasm';

interface Calls {
  gatherSamples(skin: number): void;
  findHomes(skin: number, cloth: number, normals: number): void;
  liftOut(skin: number, cloth: number, clearances: number): void;
  findContacts(skin: number, cloth: number, frame: number): void;
  settle(skin: number, cloth: number): void;
  markLayer(skin: number, cloth: number, isUnder: boolean): void;
  step(
    cloth: number,
    substeps: number,
    fallM: number,
    drag: number,
    grip: number,
    stretch: number,
    shear: number,
    squeeze: number,
    bending: number,
  ): void;
}

/** 16 MB: a body and 30,000 particles. It never grows, since growing would empty every view of it. */
const MEMORY_PAGES = 256;

export class Kernel {
  readonly call: Calls;
  private readonly memory = new WebAssembly.Memory({ initial: MEMORY_PAGES });
  private freeByte = 1024;

  constructor(module: WebAssembly.Module) {
    this.call = new WebAssembly.Instance(module, { env: { memory: this.memory } }).exports as unknown as Calls;
  }

  floats(count: number): Float32Array {
    return new Float32Array(this.memory.buffer, this.reserve(count), count);
  }

  words(values: ArrayLike<number>): Uint32Array {
    const words = new Uint32Array(this.memory.buffer, this.reserve(values.length), values.length);
    words.set(values);
    return words;
  }

  /** The address of one of the records in kernel/records.as.ts. An array stands for its address. */
  record(...fields: (number | ArrayBufferView)[]): number {
    return this.words(fields.map((field) => (typeof field === 'number' ? field : field.byteOffset))).byteOffset;
  }

  /** With room after it, since the kernel reads a packed point as four floats. */
  private reserve(wordCount: number): number {
    const start = this.freeByte;
    this.freeByte += 16 * Math.ceil(wordCount / 4 + 1);
    return start;
  }
}
