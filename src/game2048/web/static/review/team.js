// Shares a game's moves out among a few workers.

import { Client } from "../solver/client.js";

const MOST_WORKERS = 4;
// A worker takes about as long to start as to grade this many moves.
const MOVES_A_WORKER = 500;

const team = Array.from(
  { length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) },
  () => new Client(),
);

/**
 * @param {{board: import("../rules/board.js").Board, played: number}[]} moves
 * @param {import("../solver/client.js").Progress} onProgress
 */
export async function gradeAll(moves, onProgress) {
  const clients = team.slice(0, Math.ceil(moves.length / MOVES_A_WORKER));
  const count = clients.length;
  const shares = clients.map(() => 0);
  try {
    // One goes first, so that the networks are downloaded once.
    await clients[0].ask("grade", [], onProgress);
    const parts = await Promise.all(
      clients.map((client, turn) => {
        // Turn about, because slips come in runs and take most of the time.
        const own = moves.filter((_, index) => index % count === turn);
        return client.ask("grade", own, (label, share) => {
          if (label === "Reviewing") shares[turn] = share;
          onProgress("Reviewing", shares.reduce((sum, it) => sum + it) / count);
        });
      }),
    );
    return moves.map((_, index) => parts[index % count][Math.floor(index / count)]);
  } finally {
    stopAll("finished");
  }
}

/** @param {string} reason */
export function stopAll(reason) {
  for (const client of team) client.stop(reason);
}
