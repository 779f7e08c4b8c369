// Shares a game's moves out among a few workers.

import { stored } from "../worker/cache.js";
import { Client } from "../worker/client.js";

const MOST_WORKERS = 4;
// A worker takes about as long to start as to grade this many moves.
const MOVES_A_WORKER = 500;
const MOVES_A_PART = 50;

const team = Array.from(
  { length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) },
  () => new Client(),
);

/**
 * @param {{board: import("../rules/board.js").Board, played: number}[]} moves
 * @param {import("../worker/client.js").Progress} onProgress
 */
export async function gradeAll(moves, onProgress) {
  const clients = team.slice(0, Math.ceil(moves.length / MOVES_A_WORKER));
  /** @type {import("./grading.js").GradedMove[][]} */
  const parts = [];
  let [waiting, done] = [Math.ceil(moves.length / MOVES_A_PART), 0];

  /** @param {Client} client */
  async function work(client) {
    // From the end, where the slow positions are, so that the workers finish together.
    while (waiting) {
      const part = --waiting;
      const own = moves.slice(part * MOVES_A_PART, (part + 1) * MOVES_A_PART);
      parts[part] = await client.ask("grade", own, onProgress);
      done += own.length;
      onProgress("Reviewing", done / moves.length);
    }
  }

  try {
    // One goes first if the networks have to be downloaded, so that it happens once.
    const copies = await Promise.all([stored("judge"), stored("solver")]);
    if (!copies.every(Boolean)) await clients[0].ask("grade", [], onProgress);
    await Promise.all(clients.map(work));
    return parts.flat();
  } finally {
    stopAll("finished");
  }
}

/** @param {string} reason */
export function stopAll(reason) {
  for (const client of team) client.stop(reason);
}
