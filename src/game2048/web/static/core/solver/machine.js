// Calls the Python engine, compiled to WebAssembly by scripts/compile-solver.

/** @typedef {Int8ArrayConstructor | Uint8ArrayConstructor | Int16ArrayConstructor | Float64ArrayConstructor | BigInt64ArrayConstructor} Kind */
/** @typedef {bigint | number | Region<Kind> | Argument[]} Argument An int, a float, an array or a tuple. */

const PAGE_BYTES = 2 ** 16;
const MOST_RESULTS = 8;

/**
 * An array in the engine's memory.
 * @template {Kind} K
 */
export class Region {
  #memory;
  #kind;

  /**
   * @param {WebAssembly.Memory} memory
   * @param {K} kind
   * @param {number} length
   */
  constructor(memory, kind, length) {
    this.#memory = memory;
    this.#kind = kind;
    this.length = length;
    this.address =
      PAGE_BYTES * memory.grow(Math.ceil((length * kind.BYTES_PER_ELEMENT) / PAGE_BYTES));
  }

  /** A view, which lasts only until the next region is made. */
  get items() {
    return /** @type {InstanceType<K>} */ (
      new this.#kind(this.#memory.buffer, this.address, this.length)
    );
  }

  /** As Numba passes an array: two unused pointers, size, item size, data, shape and stride. */
  get fields() {
    const [length, size] = [this.length, this.#kind.BYTES_PER_ELEMENT].map(BigInt);
    return [0, 0, length, size, this.address, length, size];
  }
}

/** @type {(it: Argument) => (bigint | number)[]} */
const flattened = (it) =>
  Array.isArray(it) ? it.flatMap(flattened) : it instanceof Region ? it.fields : [it];

export class Machine {
  #exports;
  #results;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = instance.exports;
    this.#results = this.region(BigInt64Array, MOST_RESULTS + 1);
  }

  /**
   * Make an array of zeros. Memory is never given back, so callers reuse their regions.
   * @template {Kind} K
   * @param {K} kind
   * @param {number} length
   */
  region(kind, length) {
    return new Region(/** @type {WebAssembly.Memory} */ (this.#exports.memory), kind, length);
  }

  /**
   * Call a function with the arguments that it takes in Python, and return its tuple of ints.
   * @param {"analyse" | "needs" | "look_ahead"} name
   * @param {Argument[]} values
   */
  call(name, ...values) {
    const { address } = this.#results;
    const entry = /** @type {Function} */ (this.#exports[name]);
    // The first two arguments say where to put the result and an exception.
    if (entry(address, address + 8 * MOST_RESULTS, ...flattened(values)) > 0)
      throw new Error(`it failed in ${name}`);
    return Array.from(this.#results.items, Number);
  }
}
