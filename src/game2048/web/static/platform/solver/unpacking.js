// Unpacks one of the solver's files, and checks it against what the site was built with.

// CRC-32, because a page on plain http has no `crypto.subtle`.
const CRC_STEPS = Int32Array.from({ length: 256 }, (_, step) => {
  for (let bit = 0; bit < 8; bit++) step = (step >>> 1) ^ (step & 1 && 0xedb88320);
  return step;
});

/** @param {Uint8Array} bytes */
function crcOf(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_STEPS[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}

/**
 * @param {Blob} file
 * @param {{length: number, crc: number}} expected Of the content.
 */
export async function unpack(file, { length, crc }) {
  const content = new Uint8Array(length);
  // Some hosts unpack .gz files on the way.
  const stream =
    file.size === length
      ? file.stream()
      : file.stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = stream.getReader();
  try {
    for (let at = 0, part = await reader.read(); !part.done; part = await reader.read()) {
      content.set(part.value, at);
      at += part.value.length;
      // Left to the garbage collector, the parts would add the whole file to the tab's peak.
      part.value.buffer.transfer?.(0);
    }
    if (crcOf(content) === crc) return content;
  } catch {
    // It is cut short, too long, or not gzip at all.
  }
  throw new Error("its file arrived damaged");
}
