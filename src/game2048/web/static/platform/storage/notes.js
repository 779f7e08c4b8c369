// What is kept beside the games: reviews, grades, progress on puzzles and drills, and whose an
// imported game is. Reading throws a DOMException when the database cannot be read.

import { result, transact } from "./database.js";

/** @typedef {"review" | "grades" | "puzzle" | "link" | "mine" | "drill"} Kind */
/** @typedef {{kind: Kind, key: string, written: number, value: any}} Note */

/** Their key is a game's ID, and they go when it does. */
export const ABOUT_A_GAME = /** @type {Kind[]} */ (["review", "grades", "mine"]);
const BACKED_UP = /** @type {Kind[]} */ (["review", "mine", "puzzle", "drill"]);

/**
 * A note that finds no room is dropped.
 * @param {Kind} kind
 * @param {string} key
 * @param {unknown} value
 */
export async function putNote(kind, key, value) {
  const note = { kind, key, written: Date.now(), value };
  await transact("readwrite", ({ notes }) => notes.put(note, [kind, key])).catch(() => {});
}

/**
 * @param {Kind} kind
 * @param {string} key
 */
export const getNote = async (kind, key) =>
  (await transact("readonly", ({ notes }) => result(notes.get([kind, key]))))?.value;

/** @param {Kind} kind */
export const allNotes = async (kind) =>
  new Map((await notesOf(kind)).map(({ key, value }) => [key, value]));

export const notesForBackup = async () => (await Promise.all(BACKED_UP.map(notesOf))).flat();

/**
 * Take in a backup's notes. Of two with one key, the one written later stays.
 * @param {any[]} others
 */
export function mergeNotes(others) {
  const isNote = (/** @type {any} */ it) =>
    BACKED_UP.includes(it?.kind) && typeof it.key === "string" && Number.isFinite(it.written);
  return transact("readwrite", ({ notes }) =>
    Promise.all(
      others.filter(isNote).map(async (note) => {
        const known = await result(notes.get([note.kind, note.key]));
        if (!(known?.written >= note.written)) notes.put(note, [note.kind, note.key]);
      }),
    ),
  );
}

/**
 * @param {Kind} kind
 * @returns {Promise<Note[]>}
 */
function notesOf(kind) {
  // An array sorts after every string.
  const range = () => IDBKeyRange.bound([kind], [kind, []]);
  return transact("readonly", ({ notes }) => result(notes.getAll(range())));
}
