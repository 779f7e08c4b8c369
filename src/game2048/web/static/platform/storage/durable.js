// The database keeps every game. Local storage reaches the disk late, so within a moment of
// each change its saves are merged into the database, and its other keys are mirrored there. After
// a crash, or the loss of local storage, the same step fills local storage again.

import { covers, follows } from "../../core/records/lineage.js";
import { fromFields, toFields } from "../../core/records/record.js";
import { largestTile } from "../../core/rules/board.js";
import { earned } from "../../core/session/bests.js";
import { isPlayed, isReal, isTry } from "../../core/session/keeping.js";
import { nullIfUnavailable, result, transact } from "./database.js";
import * as local from "./local.js";
import { days, headOf, idsInProgress, read, store, write } from "./store.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Tables } from "./database.js" */
/** @typedef {ReturnType<typeof entryOf>} Entry */
/**
 * What a list needs, so that it has no game to replay. `key` is the save that it was made from.
 * @typedef {Entry["summary"] & {key?: string, deleted?: number, wasCurrent?: boolean, isMine?: boolean}} Summary
 */
/** @typedef {{revision: number, keys: Record<string, string>}} Mirror */

const DELAY_MS = 200;
const MIRROR = ["mirror", "local"];
const NOT_MIRRORED = /^(game|past:|previous|unreadable:|durable:)/;

/**
 * Return a game as the database holds it.
 * @param {Game} game
 */
export function entryOf(game) {
  const { id, date, day, score, practice, hints, undos } = game;
  const summary = {
    ...{ id, date, day, score, practice, hints, undos },
    time: Date.parse(date ?? "") || Date.now(),
    size: game.size.name,
    tile: largestTile(game.board),
    moves: game.turns.length,
    ms: game.elapsed,
    over: game.isOver,
    won: game.win !== null,
    counts: !practice && isReal(game),
    bests: earned(game),
  };
  return { record: toFields(game), summary, isKept: isPlayed(game) || isTry(game) };
}

/**
 * Merge a game into the database. The later of two stages stays, with the help of both. Another
 * line of play is another game: its ID follows from the first, so it finds itself if it comes again.
 * @param {Tables} tables
 * @param {Entry} entry
 * @param {string} [key] The key of its save, if that is the game's newest. Only such a save may
 *   replace the stored game after undoing some of its moves.
 */
export async function merge({ records, summaries }, entry, key) {
  const isLater = key ? follows : covers;
  const ours = { ...entry.record };
  let stored = await result(records.get(ours.id));
  while (stored && !isLater(ours, stored) && !isLater(stored, ours)) {
    if (!entry.summary.over) Object.assign(ours, helpOf(ours, stored));
    ours.id = local.fingerprint(ours.id);
    stored = await result(records.get(ours.id));
  }
  const isNew = !stored || (key ? isLater(ours, stored) : !isLater(stored, ours));
  const record = { ...(isNew ? ours : stored), ...helpOf(ours, stored ?? ours) };
  const isUnchanged = (/** @type {Record<string, unknown>} */ it) =>
    ["id", "hints", "undos"].every((name) => it[name] === record[name]);
  if (isNew || !isUnchanged(stored)) {
    const isAsGiven = isNew && isUnchanged(entry.record);
    const summary = isAsGiven ? { ...entry.summary, key } : entryOf(fromFields(record)).summary;
    records.put(record, record.id);
    summaries.put(summary, record.id);
  }
  return { id: record.id, isNew };
}

/** @type {(a: Entry["record"], b: Entry["record"]) => object} */
const helpOf = (a, b) => ({ hints: Math.max(a.hints, b.hints), undos: Math.max(a.undos, b.undos) });

export const durable = {
  /** The database could not be written to, the last time. */
  isFailing: false,
  /** The database had games and no mirror, as an earlier release leaves it. */
  isUpgraded: false,
  /** @type {(isRestored: boolean) => void} Called when `sync` has changed what a page shows. */
  onChange: () => {},
  /** How many games went missing with the database, until the player has seen that. */
  get lost() {
    return Number(local.get("durable:lost"));
  },
};

/** @type {Map<string, Entry>} By key. A save never changes, so each is replayed at most once. */
let entries = new Map();
let [queue, timer, hasSynced, hasAskedToPersist] = [Promise.resolve(), 0, false, false];

/** Bring the database and local storage into line. A failure leaves both as they were. */
export function sync() {
  clearTimeout(timer);
  timer = 0;
  const step = async () => {
    const [wasFailing, outcome] = [durable.isFailing, await exchange().catch(nullIfUnavailable)];
    durable.isFailing = !outcome;
    if (outcome?.isChanged || wasFailing !== durable.isFailing)
      durable.onChange(outcome?.isRestored ?? false);
  };
  queue = queue.then(step, step);
  return queue;
}

local.listeners.push((key) => {
  if (!key.startsWith("durable:")) timer ||= setTimeout(sync, DELAY_MS);
});

async function exchange() {
  const { saves, wanted, games, restored, isLoss } = await transact("readwrite", async (tables) => {
    const saves = await sendSaves(tables);
    /** @type {Mirror | undefined} */
    const mirror = await result(tables.notes.get(MIRROR));
    const games = await result(tables.summaries.count());
    durable.isUpgraded ||= !mirror && games > 0;
    const missing = mirror ? 0 : Number(local.get("durable:games")) - games;
    if (missing > 0) local.set("durable:lost", `${missing}`);
    const restored = sendKeys(tables, mirror);
    const wanted = await fetchNewer(tables, saves, pinnedIds(restored?.keys));
    return { saves, wanted, games, restored, isLoss: missing > 0 };
  });

  hasSynced = true;
  if (restored) restore(restored);
  // What comes back is dated just after the head, so that any move made since then outranks it.
  for (const { id, text, head } of wanted)
    if (text && headOf(id) === head) write(id, text, head, 0);
    else if (!text && head) local.remove(head);
  // A save leaves local storage only now that the database has it. One that has been replaced
  // meanwhile goes when its successor finds room, or other tabs would take the game for deleted.
  const pinned = pinnedIds().map(headOf);
  for (const key of saves) if (local.get(key) && !pinned.includes(key)) local.remove(key);
  if (Number(local.get("durable:games")) !== games) local.set("durable:games", `${games}`);
  // Not before there is a second game to keep, because Firefox puts the question to the player.
  if (!hasAskedToPersist && (games > 1 || store.offer)) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
  return { isRestored: !!restored, isChanged: !!restored || isLoss || wanted.length > 0 };
}

/**
 * Merge the saves into the database, heads first, and return their keys.
 * @param {Tables} tables
 */
async function sendSaves(tables) {
  const [known, heads] = [entries, new Map()];
  entries = new Map();
  for (const key of local.keys("game:").reverse()) {
    const game = known.has(key) ? null : read(key);
    const entry = game ? entryOf(game) : known.get(key);
    if (entry) entries.set(key, entry);
    if (entry && !heads.has(entry.record.id)) heads.set(entry.record.id, key);
  }
  for (const [key, entry] of entries) {
    const { id } = entry.record;
    if (!entry.isKept || (await result(tables.summaries.get(id)))?.key === key) continue;
    const isHead = heads.get(id) === key;
    const merged = await merge(tables, entry, isHead ? key : undefined);
    if (isHead && merged.id !== id) store.onNews("parted");
  }
  return [...entries.keys()];
}

/**
 * Mirror local storage's other keys, or return the mirror if that is the newer of the two.
 * @param {Tables} tables
 * @param {Mirror} [mirror]
 */
function sendKeys({ notes }, mirror = { revision: 0, keys: {} }) {
  store.bests(local.fieldsIn(mirror.keys.bests));
  days(local.fieldsIn(mirror.keys.days));
  const revision = Number(local.get("durable:revision"));
  // Once this page has caught up, a lower number is only another tab's write on its way here.
  if (revision < mirror.revision && !(hasSynced && revision)) return mirror;
  const names = local.keys("").filter((key) => !NOT_MIRRORED.test(key));
  // A game with no moves yet has no place in the history, but it may be the one on screen.
  for (const [key, { isKept }] of entries) if (!isKept && local.get(key)) names.push(key);
  const keys = Object.fromEntries(names.map((key) => [key, local.get(key)]));
  if (JSON.stringify(keys) === JSON.stringify(mirror.keys)) return null;
  // Before the commit, so that a page that is closed meanwhile does not look as if it had crashed.
  const next = Math.max(revision, mirror.revision) + 1;
  local.set("durable:revision", `${next}`);
  notes.put({ revision: next, keys }, MIRROR);
  return null;
}

/** @param {Mirror} mirror */
function restore({ revision, keys }) {
  store.offer = null;
  for (const [key, text] of Object.entries(keys))
    if (key !== "bests" && key !== "days") local.set(key, text);
  local.set("durable:revision", `${revision}`);
}

/**
 * Return the games in play whose heads the database has overtaken. A deleted one has no `text`.
 * @type {(tables: Tables, saves: string[], ids: string[]) => Promise<{id: string, head?: string, text?: string}[]>}
 */
async function fetchNewer({ records, summaries }, saves, ids) {
  const wanted = [];
  for (const id of new Set(ids)) {
    const head = saves.find((key) => key.startsWith(`game:${id}:`));
    const summary = await result(summaries.get(id));
    if (summary?.deleted && head) wanted.push({ id, head });
    else if (summary && !summary.deleted && !(head && summary.key === head))
      wanted.push({ id, head, text: JSON.stringify(await result(records.get(id))) });
  }
  return wanted;
}

/**
 * Return the games that stay in local storage: those in progress, and the one on offer.
 * @param {Mirror["keys"]} [keys] The pointers to go by, if not local storage's.
 * @returns {string[]}
 */
function pinnedIds(keys) {
  const refs = Object.entries(keys ?? {}).flatMap(([key, id]) =>
    key.startsWith("ref:") ? id : [],
  );
  const offer = local.fieldsIn(keys ? keys.offer : local.get("offer"));
  return (keys ? refs : idsInProgress()).concat(`${offer.id}`);
}
