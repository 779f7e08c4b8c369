// The drills on offer, and varied starts for them.

/** @import { Board } from "../rules/board.js" */
/** @import { Analysis } from "../solver/solver.js" */

/** Only endgames that the solver solves. Each board is a fair start, built at the top left. */
export const DRILLS = [
  { name: "snake-128", title: "Snake: the last 128", board: "edcb789a22002112" },
  { name: "block-128", title: "Block: the last 128", board: "edc8ba9730021210" },
  { name: "block-256", title: "Block: the last 256", board: "edc8ba9201200001" },
  { name: "block-512", title: "Block: the last 512", board: "edc2ba9211222000" },
  { name: "block-first", title: "Block: the first 512", board: "edc2ba1002110100" },
];

/** What a cell without a larger tile is dealt: much as it stands just after a large merge. */
const SMALL_RANKS = [0, 0, 0, 0, 1, 1, 1, 2, 2, 3];
const LARGEST_DEALT = Math.max(...SMALL_RANKS);
const MOST_DEALS = 30;
/** A start keeps at least this share of the model's chance, so that none is lost from the outset. */
const FAIR = 0.95;

/**
 * Return the model with its small tiles dealt afresh, as the same solved endgame. If no deal is
 * that, return the model itself.
 * @param {Board} model
 * @param {(board: Board) => Promise<Analysis | undefined>} analyse
 */
export async function variedStart(model, analyse) {
  const known = await analyse(model);
  const small = () => SMALL_RANKS[Math.floor(Math.random() * SMALL_RANKS.length)];
  for (let deal = 0; known?.exact && deal < MOST_DEALS; deal++) {
    const board = model.map((rank) => (rank > LARGEST_DEALT ? rank : small()));
    const found = await analyse(board);
    if (!found) break;
    const isSame = found.exact && found.goal === known.goal;
    if (isSame && found.values[0][1] >= FAIR * known.values[0][1]) return board;
  }
  return model;
}
