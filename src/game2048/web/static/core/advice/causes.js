// Find what makes one slide worse than another. Twin: _causes.py.

import { DIRECTIONS, tileOf } from "../rules/board.js";
import { GRADES } from "./config.js";
import { factsOf } from "./facts.js";
import { defence, greatest, jamChance, jamLine } from "./futures.js";

/** @import { Fact, Facts } from "./facts.js" */
/** @import { Branch, Future, Step } from "./futures.js" */
/** @import { Values } from "./words.js" */
/**
 * @typedef {object} Showing How one of the two slides shows a cause.
 * @property {number[]} [marked]
 * @property {number[]} [spawns] The cells that a sentence means by "here".
 * @property {Required<Step>[]} [opening]
 * @property {number} [reply] The move that follows the opening.
 */
/** @typedef {{code: string, values?: Values, worse?: Showing, better?: Showing}} Cause */

const [MOSTLY, USUALLY, SELDOM] = [0.75, 0.501, 0.334];
// Mean free cells after the next move: a gap worth naming, and a board still crowded.
const [MORE_ROOM, CROWDED] = [0.4, 4.5];
/** @type {Record<string, string>} What a new tile can spoil by itself. */
const SPOILT = { pair: "blocks", clear: "buries" };

/**
 * The weightiest cause that can be put in words. `gap` is the difference in risk.
 * @type {(worse: Future, better: Future, gap: number) => Cause}
 */
export function mainCause(worse, better, gap) {
  /** @type {Cause} */
  let found = { code: "deep" };
  let most = GRADES.LEAST_WEIGHT;
  for (const [weight, cause] of [...jams(worse, better, gap), ...crowding(worse, better)])
    if (weight > most) [found, most] = [cause, weight];
  for (const [feature, fact] of worse.facts) {
    const weight = weigh(feature, fact, worse, better);
    const told = weight > most && tell(feature, fact, worse, better);
    if (told) [found, most] = [told, weight];
  }
  return found;
}

/**
 * A jam weighs by how much of the gap it accounts for.
 * @type {(worse: Future, better: Future, gap: number) => Generator<[number, Cause]>}
 */
function* jams(worse, better, gap) {
  const excess = Array.from(
    { length: GRADES.JAM_WITHIN },
    (_, less) => jamChance(worse.slid, less + 1) - jamChance(better.slid, less + 1),
  );
  const most = Math.max(...excess);
  if (most <= 0) return;
  const tiles = excess.findIndex((it) => it >= MOSTLY * most) + 1;
  const chance = jamChance(worse.slid, tiles);
  const opening = jamLine(worse.start, worse.direction, tiles);
  const deadly = newTiles(worse, (it) => defence(it.board, tiles - 1).chance >= MOSTLY);
  const isNamed = chanceOf(deadly) >= MOSTLY * chance;
  const [wayOut, marked] = findWayOut(worse, better, opening[0].spawn.tile);
  const odds = isNamed ? oddsOf(worse, deadly) : { chance };
  yield [
    GRADES.JAM_WEIGHT * Math.min(1, most / Math.max(gap, GRADES.FEARED_JAM)),
    {
      code: isNamed ? (tiles === 1 ? "ends" : "traps") : "jams",
      values: { ...odds, moves: tiles, bare: !pairsOf(worse).length, ...wayOut },
      worse: { spawns: isNamed ? cellsOf(deadly) : [], opening },
      better: { marked },
    },
  ];
}

/**
 * What the better slide has instead of a jam by a new `tile`, and where.
 * @type {(worse: Future, better: Future, tile: number) => [Values, number[]]}
 */
function findWayOut(worse, better, tile) {
  const pair = pairsOf(better).find(({ rank }) => pairsOf(worse).every((it) => it.rank !== rank));
  if (pair) return [{ escape: "pair", tile: tileOf(pair.rank) }, pair.cells];
  const { free, branches } = better;
  if (free.length > worse.free.length) return [{ escape: "room" }, free];
  if (branches.every((it) => it.spawn.tile !== tile || it.room >= free.length))
    return [{ escape: "merge", tile }, free];
  return [{ escape: "odds" }, free];
}

/** @type {(worse: Future, better: Future) => Generator<[number, Cause]>} */
function* crowding(worse, better) {
  const [less, more] = [worse, better].map((future) => future.mean((it) => it.room));
  if (more - less <= MORE_ROOM || less >= CROWDED) return;
  const isAtOnce = 2 * (better.free.length - worse.free.length) > more - less;
  const [ours, theirs] = [worse, better].map((it) => ({
    marked: isAtOnce ? it.free : pairsOf(it).flatMap((pair) => pair.cells),
  }));
  const cause = isAtOnce
    ? { code: "crowds" }
    : { code: "stalls", values: { bare: !ours.marked.length } };
  const weight = GRADES.ROOM_WEIGHT * Math.min(1, (more - less) / (less + 1));
  yield [weight, { ...cause, worse: ours, better: theirs }];
}

/**
 * The tiles that are ready to merge, largest first.
 * @param {Future} future
 */
const pairsOf = (future) =>
  [...future.facts.values()].filter((it) => it.name === "pair" && it.holds);

/**
 * A fault weighs by its kind, by outlasting the reply, and by being where the danger is.
 * @type {(feature: string, fact: Fact, worse: Future, better: Future) => number}
 */
function weigh(feature, { name, rank }, worse, better) {
  /** @param {Branch} it */
  const lasts = (it) =>
    it.reply === undefined ? isStuck(it, feature) : fails(it.replies.get(it.reply), feature);
  // Without the solver all risks are equal, and this is a plain chance.
  const floor = 0.9 * Math.min(...[...worse.branches, ...better.branches].map((it) => it.risk));
  const danger = worse.mean((it) => it.risk - floor);
  const share = worse.mean((it) => (lasts(it) ? it.risk - floor : 0)) / (danger || 1);
  const atOnce = Number(fails(worse.facts, feature)) - Number(fails(better.facts, feature));
  const [base, eachRank] = GRADES.WEIGHTS[name];
  return (base + eachRank * rank) * (0.8 * (share - better.mean(lasts)) + 0.2 * atOnce);
}

/**
 * Put a feature in words by when it goes wrong, if any sentence is true of it.
 * @type {(feature: string, fact: Fact, worse: Future, better: Future) => Cause | undefined}
 */
function tell(feature, fact, worse, better) {
  const rival = better.facts.get(feature);
  if (!rival) return;
  let cause;
  if (fact.holds) cause = lostLater(feature, fact, worse);
  else if (rival.holds) cause = lostNow(feature, fact, worse);
  else cause = gainedLater(feature, worse, better);
  if (!cause) return;
  /** @type {Values} */
  const values = { feature: fact.name, ...cause.values };
  if (fact.rank) values.tile = tileOf(fact.rank);
  if (fact.larger) values.larger = tileOf(fact.larger);
  return {
    code: cause.code,
    values,
    worse: { ...cause.worse, marked: fact.cells },
    better: { ...cause.better, marked: rival.cells },
  };
}

/** @type {(feature: string, fact: Fact, worse: Future) => Cause} */
function lostNow(feature, { name }, worse) {
  if (!holds(factsOf(worse.start, worse.start), feature)) return { code: "misses" };
  const stuck = newTiles(worse, (it) => isStuck(it, feature));
  const isUpToChance = cellsOf(stuck).length < worse.free.length;
  if (stuck.length && isUpToChance && name !== "clear") return after("exposes", worse, stuck);
  return { code: "spoils" };
}

/** @type {(feature: string, fact: Fact, worse: Future) => Cause | undefined} */
function lostLater(feature, { name }, worse) {
  const spoilt = newTiles(worse, (it) => fails(factsOf(it.board, worse.start), feature));
  if (spoilt.length) return SPOILT[name] ? after(SPOILT[name], worse, spoilt) : undefined;
  const stuck = newTiles(worse, (it) => isStuck(it, feature));
  if (!stuck.length) return;
  const [way, other] = new Set(stuck.flatMap((it) => [...it.replies.keys()]));
  if (other === undefined) return after("forces", worse, stuck, { reply: DIRECTIONS[way] });
  return after("corners", worse, stuck);
}

/** @type {(feature: string, worse: Future, better: Future) => Cause | undefined} */
function gainedLater(feature, worse, better) {
  if (worse.mean((it) => [...it.replies.values()].some((facts) => holds(facts, feature))) > SELDOM)
    return;
  for (const [way, reply] of DIRECTIONS.entries()) {
    /** @param {Branch} it */
    const gains = (it) => (it.reply ?? way) === way && holds(it.replies.get(way), feature);
    if (better.mean(gains) <= USUALLY) continue;
    const { spawn } = greatest(better.branches.filter(gains), (it) => it.chance);
    const opening = [{ direction: better.direction, spawn }];
    return { code: "prepares", values: { reply }, better: { opening, reply: way } };
  }
}

/**
 * A cause that begins with a new tile.
 * @type {(code: string, worse: Future, branches: Branch[], values?: Values) => Cause}
 */
function after(code, worse, branches, values) {
  const { spawn, reply } = greatest(branches, (it) => it.chance * it.risk);
  return {
    code,
    values: { ...values, ...oddsOf(worse, branches) },
    worse: { spawns: cellsOf(branches), opening: [{ direction: worse.direction, spawn }], reply },
  };
}

/**
 * The likeliest part of these branches that has a short name: any tile, a 2 or a 4, there.
 * @type {(future: Future, isMeant: (branch: Branch) => boolean) => Branch[]}
 */
function newTiles(future, isMeant) {
  const meant = future.branches.filter(isMeant);
  const parts = [2, 4].map((tile) => meant.filter((it) => it.spawn.tile === tile));
  const both = meant.filter((it) => parts.every((part) => cellsOf(part).includes(it.spawn.cell)));
  return greatest([both, ...parts], chanceOf);
}

/** @type {(future: Future, branches: Branch[]) => Values} */
function oddsOf(future, branches) {
  const [tile, other] = new Set(branches.map((it) => it.spawn.tile));
  const anywhere = cellsOf(branches).length === future.free.length;
  return { spawn: other ? null : tile, anywhere, chance: chanceOf(branches) };
}

/** @param {Branch[]} branches */
const chanceOf = (branches) => branches.reduce((total, it) => total + it.chance, 0);
/** @param {Branch[]} branches */
const cellsOf = (branches) => [...new Set(branches.map((it) => it.spawn.cell))];

/** @type {(branch: Branch, feature: string) => boolean} */
const isStuck = ({ replies }, feature) =>
  replies.size > 0 && [...replies.values()].every((facts) => fails(facts, feature));
/** @type {(facts: Facts | undefined, feature: string) => boolean} */
const holds = (facts, feature) => facts?.get(feature)?.holds === true;
/** @type {(facts: Facts | undefined, feature: string) => boolean} */
const fails = (facts, feature) => facts?.get(feature)?.holds === false;
