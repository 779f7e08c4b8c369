// The files of networks and tables: gzipped safetensors, read strictly.

import { WEIGHT_COUNT } from "./tuples.js";

const MAX_HEADER = 2 ** 16;
const MAX_SIZE = 8 + MAX_HEADER + 2 * WEIGHT_COUNT;

export class NetworkError extends Error {}

/**
 * Give a buffer's memory back now. The garbage collector would wait, and a tab's peak would grow.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export const release = (bytes) => bytes.buffer.transfer?.(0);

/** @param {Uint8Array<ArrayBuffer>} file */
export async function readTensors(file) {
  // Some hosts unpack .gz files on the way.
  const bytes = file[0] === 0x1f && file[1] === 0x8b ? await unpack(file) : file;
  if (bytes.length > MAX_SIZE) throw new NetworkError("that is too large to be a game2048 network");
  return split(bytes);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function split(bytes) {
  try {
    const end = 8 + Math.min(new DataView(bytes.slice(0, 4).buffer).getUint32(0, true), MAX_HEADER);
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, end)));
    const { version, tuples, unit, discount, layout } = JSON.parse(header.__metadata__.game2048);
    // A round trip, so that nesting too deep to compare fails here.
    const about = JSON.parse(JSON.stringify({ version, tuples, unit, discount, layout }));
    return { header, about, body: bytes.subarray(end) };
  } catch {
    throw new NetworkError("that is not a game2048 network");
  }
}

/**
 * Stops one byte past the largest size, however much more there is.
 * @param {Uint8Array<ArrayBuffer>} file
 */
async function unpack(file) {
  // In slices, because a browser may unpack all that it is handed at once.
  let fed = 0;
  const slices = new ReadableStream({
    pull(controller) {
      if (fed >= file.length) return controller.close();
      controller.enqueue(file.subarray(fed, fed + 2 ** 14));
      fed += 2 ** 14;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("gzip")).getReader();
  const bytes = new Uint8Array(MAX_SIZE + 1);
  let length = 0;
  try {
    while (length < bytes.length) {
      const { value } = await reader.read();
      if (!value) break;
      bytes.set(value.subarray(0, bytes.length - length), length);
      length += value.length;
      release(value);
    }
    await reader.cancel();
  } catch {
    throw new NetworkError("the network is damaged: it cannot be unpacked");
  }
  return bytes.subarray(0, length);
}
