// Links that open a game. Each applies once and leaves the address, so a reload keeps the game.

import { RecordError } from "../../core/records/replay.js";
import { fromCode } from "../../core/rules/board.js";
import { Game } from "../../core/rules/game.js";
import { BoardError, sizeNamed } from "../../core/rules/size.js";
import { store } from "../../platform/storage/store.js";

/** @import { State } from "./state.js" */

const NAMES = ["seed", "board", "size", "daily", "resume"];

/** The date where the player is. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/**
 * Returns a promise if the game has to come from the history.
 * @param {State} state
 * @param {(change: () => void) => void} apply
 */
export function followLink(state, apply) {
  const link = new URLSearchParams(location.hash.slice(1).toLowerCase());
  const [seed, board, size, daily, resume] = NAMES.map((name) => link.get(name)?.trim());
  if (!NAMES.some((name) => link.has(name))) return null;
  const { session } = state;
  const finish = (/** @type {() => void} */ change) => {
    history.replaceState(null, "", location.pathname + location.search);
    apply(() => {
      try {
        change();
      } catch (error) {
        if (!(error instanceof BoardError)) throw error;
        state.notice = { code: "link-board", detail: error.message };
      }
    });
  };
  const refuse = (/** @type {import("./state.js").Notice} */ notice) =>
    finish(() => Object.assign(state, { notice }));

  /** @param {string} id */
  async function fetchAndResume(id) {
    try {
      const game = id && (await (await import("../../platform/storage/history.js")).open(id));
      if (game) finish(() => session.start(store.load(game.id) ?? game));
      else refuse({ code: "link-gone" });
    } catch (error) {
      const isDamaged = error instanceof RecordError;
      refuse(isDamaged ? { code: "link-damaged", detail: error.message } : { code: "not-loaded" });
    }
  }

  if (resume !== undefined) return fetchAndResume(resume);
  if (daily !== undefined) finish(() => session.playDaily(today()));
  else if ((seed ?? board) === undefined) finish(() => session.chooseSize(sizeNamed(size).name));
  else if (seed !== undefined && !(/^\d+$/.test(seed) && Number.isSafeInteger(Number(seed))))
    refuse({ code: "link-seed" });
  else
    finish(() => {
      const start = board === undefined ? undefined : fromCode(board, size);
      session.start(new Game({ seed: seed ? Number(seed) : undefined, board: start, size }));
    });
  return null;
}
