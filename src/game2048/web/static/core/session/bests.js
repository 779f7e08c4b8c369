// Personal bests: what a game earns, and which of two figures is better. Twin: bests.py.

/** @typedef {Record<string, number>} Bests */

/**
 * @param {string} name
 * @param {string} size
 */
export const bestName = (name, size) => (size === "4x4" ? name : `${size} ${name}`);

/**
 * @param {import("../rules/game.js").Game} game
 * @returns {Bests}
 */
export function earned(game) {
  if (game.practice || !game.turns.length) return {};
  /** @type {[string, number][]} */
  const figures = [["score", game.score]];
  if (!(game.hints || game.undos)) {
    figures.push(["unhelped_score", game.score]);
    for (const { tile, ms } of game.milestones)
      if (ms !== null) figures.push([`time_to_${tile}`, ms]);
    if (game.win) figures.push(["fewest_moves", game.win.moves], ["lowest_score", game.win.score]);
  }
  return Object.fromEntries(figures.map(([name, it]) => [bestName(name, game.size.name), it]));
}

/**
 * The better of each figure. Whatever is not a figure is left out.
 * @param {Record<string, any>[]} sources
 * @returns {Bests}
 */
export function merged(...sources) {
  const bests = new Map();
  for (const [name, figure] of sources.flatMap((source) => Object.entries(source))) {
    if (!Number.isSafeInteger(figure) || figure < 0) continue;
    const better = /(^| )(unhelped_)?score$/.test(name) ? Math.max : Math.min;
    bests.set(name, better(bests.get(name) ?? figure, figure));
  }
  return Object.fromEntries(bests);
}
