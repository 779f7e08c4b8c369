// Puts a network or the block table, from its unpacked file, into the engine's memory.
// docs/formats.md describes the files.

/** @import { Argument, Machine } from "./machine.js" */

const LAYOUTS = ["plain", "ranked", "wide"];
const KEY_BYTES = 6;

/** @param {Uint8Array<ArrayBuffer>} file */
function split(file) {
  const end = 8 + new DataView(file.buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(file.subarray(8, end)));
  const tensor = (/** @type {string} */ name) =>
    file.subarray(end).subarray(...header[name].data_offsets);
  return { about: JSON.parse(header.__metadata__.game2048), tensor };
}

/**
 * @param {Machine} machine
 * @param {Uint8Array<ArrayBuffer>} file
 * @param {number[]} calibration
 * @returns {Argument} The engine's `Net`.
 */
export function placeNetwork(machine, file, calibration) {
  const { about, tensor } = split(file);
  const [low, high] = [tensor("low"), tensor("high")];
  const region = machine.region(Int16Array, low.length);
  const weights = region.items;
  for (let at = 0; at < weights.length; at++)
    weights[at] = ((high[at] << 7) | (low[at] >> 1)) ^ -(low[at] & 1);
  const layout = BigInt(LAYOUTS.indexOf(about.layout ?? "plain"));
  return [region, layout, about.discount, calibration];
}

/**
 * @param {Machine} machine
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Argument} The engine's `BlockTable`.
 */
export function placeTable(machine, file) {
  const rows = split(file).tensor("block");
  const count = rows.length / 8;
  const region = machine.region(BigInt64Array, count);
  const halves = new Uint16Array(region.items.buffer, region.address, 4 * count);
  for (let at = 0, key = 0; at < count; at++) {
    for (let byte = 0, place = 1; byte < KEY_BYTES; byte++, place *= 256)
      key += rows[byte * count + at] * place;
    halves[4 * at] = rows[KEY_BYTES * count + at] + 256 * rows[(KEY_BYTES + 1) * count + at];
    // Each store keeps only the lowest 16 bits.
    halves[4 * at + 1] = key;
    halves[4 * at + 2] = key / 2 ** 16;
    halves[4 * at + 3] = key / 2 ** 32;
  }
  return region;
}
