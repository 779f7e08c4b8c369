// Our own record: one line of JSON. Twin: record.py.

import { fromCode, toCode } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { BoardError, SIZES, sizeNamed } from "../rules/size.js";
import { instant, isCount, isShallow, parse } from "./fields.js";
import { count, decode, encode } from "./moves.js";
import { checkLength, RecordError, replay } from "./replay.js";

/** @typedef {import("./fields.js").Fields} Fields */

const VERSION = 2;
const PRIMES = [2654435761, 2246822519];

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} value */
const isFlag = (value) => typeof value === "boolean";

/** @type {Record<string, (value: any) => unknown>} */
const FIELDS = {
  date: (value) => value === null || instant(value),
  seed: (value) => value === null || isCount(value),
  start: (value) => isText(value) && /^[0-9a-q]+$/.test(value),
  hints: isCount,
  undos: isCount,
  practice: isFlag,
  kept_going: isFlag,
  following: isFlag,
  moves: isText,
  undone: isText,
  id: (value) => value === null || (isText(value) && /^[0-9a-f]{16}$/.test(value)),
  size: (value) => SIZES.some(({ name }) => name === value),
  day: (value) => value === null || (instant(value) && value.length === 10),
  times: isText,
  undone_ms: isCount,
};
// The fields that version 2 added, with their values in a record that lacks them.
const DEFAULTS = { id: null, size: "4x4", day: null, times: "", undone_ms: 0 };

/** @param {Game} game */
export function toFields(game) {
  const fields = {
    format: "game2048",
    version: VERSION,
    id: game.id,
    date: game.date,
    day: game.day,
    size: game.size.name,
    start: toCode(game.start),
    seed: game.seed,
    hints: game.hints,
    undos: game.undos,
    practice: game.practice,
    kept_going: game.keptGoing,
    following: game.following,
    undone_ms: game.undoneMs,
    ...encode(game),
  };
  return { ...fields, ...game.extra, ...fields };
}

/** @param {Game} game */
export const dumps = (game) => JSON.stringify(toFields(game));

/** @param {string} text */
export const loads = (text) => fromFields(parse(text));

/**
 * The ID of a game that came without one, so that opening it twice gives one game.
 * It hashes the date and the start, which stay the same as a game goes on. With no date, it
 * hashes the moves too.
 * @param {Game} game
 */
export function contentId(game) {
  const { date, seed, start, practice, moves } = toFields(game);
  const text = JSON.stringify([date, seed, start, practice, ...(date ? [] : [moves])]);
  const bytes = new TextEncoder().encode(text);
  return PRIMES.map((prime) => bytes.reduce((rest, byte) => (256 * rest + byte) % prime, 0))
    .map((rest) => rest.toString(16).padStart(8, "0"))
    .join("");
}

/** @param {Fields} given */
export function fromFields(given) {
  const fields = checked(given);
  const game = startOf(fields);
  const played = count(fields.moves);
  checkLength(played + count(fields.undone), game.size);
  replay(game, decode(fields.moves, fields.times));
  replay(game, decode(fields.undone, "", played + 1));
  while (game.turns.length > played) game.undo();

  const { seed, day, hints, undos, practice, following } = fields;
  Object.assign(game, { seed, day, hints, undos, practice, following });
  game.keptGoing = fields.kept_going;
  game.undoneMs = fields.undone_ms;
  game.date = instant(fields.date);
  game.id = fields.id ?? contentId(game);
  const known = ["format", "version", ...Object.keys(FIELDS)];
  game.extra = Object.fromEntries(Object.entries(given).filter(([name]) => !known.includes(name)));
  return game;
}

/**
 * Return the fields, with defaults filled in, or throw a RecordError that names a bad one.
 * @param {Fields} given
 */
function checked(given) {
  const { format, version } = given;
  if (format !== "game2048")
    throw new RecordError('that is not a record of this game: its "format" is not "game2048"');
  if (!isCount(version) || version < 1) throw invalid("version");
  if (version > VERSION)
    throw new RecordError(`the record is version ${version}, from a newer game2048`);
  /** @type {Fields} */
  const fields = version === 1 ? { ...given, ...DEFAULTS } : { ...DEFAULTS, ...given };
  for (const [name, isValid] of Object.entries(FIELDS))
    if (!isValid(fields[name])) throw invalid(name);
  if (!isShallow(fields)) throw new RecordError("the record is nested too deeply");
  return fields;
}

/** @param {Fields} fields */
function startOf({ start, size }) {
  if (start.length !== sizeNamed(size).cells) throw invalid("start");
  try {
    return new Game({ board: fromCode(start, size) });
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    throw new RecordError(`the record's start is not valid: ${error.message}`);
  }
}

/** @param {string} name */
const invalid = (name) => new RecordError(`the record's "${name}" is missing or not valid`);
