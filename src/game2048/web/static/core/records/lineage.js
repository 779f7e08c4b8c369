// How two records of one game are related, judged from their content alone.

import { count } from "./moves.js";

/** @typedef {(later: import("./fields.js").Fields, earlier: import("./fields.js").Fields) => boolean} Relation */

/**
 * Whether `later` is `earlier` or a later stage of it, with every move of it, undone ones too.
 * @type {Relation}
 */
export const covers = (later, earlier) => {
  const [line, start] = [later, earlier].map((it) => it.moves + it.undone);
  const isFurther = line.length > start.length || isNoYounger(later, earlier);
  return beginAlike(later, earlier) && line.startsWith(start) && isFurther;
};

/**
 * Whether playing on from `earlier` can have led to `later`, perhaps by undoing moves for good.
 * @type {Relation}
 */
export const follows = (later, earlier) => {
  if (covers(later, earlier)) return true;
  let shared = 0;
  while (shared < earlier.moves.length && later.moves[shared] === earlier.moves[shared]) shared++;
  const isUndone = count(earlier.moves.slice(shared)) <= later.undos - earlier.undos;
  return beginAlike(later, earlier) && isUndone && isNoYounger(later, earlier);
};

/** @type {Relation} */
const beginAlike = (a, b) => a.seed === b.seed && a.start === b.start;

/** @type {Relation} Compare counters in turn: each can fall only when one before it rises. */
const isNoYounger = (a, b) =>
  (a.undos - b.undos ||
    a.moves.length - b.moves.length ||
    a.kept_going - b.kept_going ||
    a.undone_ms - b.undone_ms) >= 0;
