// Network files. Twin: network.py.

import { NetworkError, readTensors, release } from "./tensors.js";
import { LAYOUTS, TUPLES, UNIT, WEIGHT_COUNT } from "./tuples.js";

/** @typedef {{weights: Int16Array, discount: number, layout: string}} Network */

const VERSIONS = [1, 2, 3];

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<Network>}
 */
export async function readNetwork(file) {
  const { header, about, body } = await readTensors(file);
  const layout = about.version === 3 ? about.layout : "plain";
  const isKnown = VERSIONS.includes(about.version) && LAYOUTS.includes(layout);
  if (!isKnown || JSON.stringify([about.tuples, about.unit]) !== JSON.stringify([TUPLES, UNIT]))
    throw new NetworkError("the network is from another version of game2048");
  if (!(typeof about.discount === "number" && about.discount > 0 && about.discount < 1))
    throw new NetworkError("the network is damaged: its discount is not between 0 and 1");
  const [low, high] = ["low", "high"].map((name) => {
    const start = header[name]?.data_offsets?.[0];
    const isWhole = body.length === 2 * WEIGHT_COUNT && [0, WEIGHT_COUNT].includes(start);
    if (isWhole && header[name].dtype === "U8") return body.subarray(start);
    throw new NetworkError("the network is damaged: its weights have the wrong shape");
  });
  const weights = new Int16Array(WEIGHT_COUNT);
  for (let at = 0; at < WEIGHT_COUNT; at++)
    weights[at] = ((high[at] << 7) | (low[at] >> 1)) ^ -(low[at] & 1);
  release(body);
  return { weights, discount: about.discount, layout };
}
