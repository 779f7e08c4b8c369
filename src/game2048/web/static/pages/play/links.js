// Links that open a game or a lesson. Each applies once and leaves the address, so a reload keeps the game.

import { RecordError } from "../../core/records/replay.js";
import { fromCode } from "../../core/rules/board.js";
import { Game } from "../../core/rules/game.js";
import { BoardError, sizeNamed } from "../../core/rules/size.js";
import { headOf, store } from "../../platform/storage/store.js";
import { today } from "./state.js";

/** @typedef {(state: import("./state.js").State) => void} Change */

const NAMES = ["seed", "board", "size", "daily", "resume", "learn"];

/**
 * Return what a link does, as a promise if its game has to come from the history.
 * @param {string} hash
 * @returns {Change | Promise<Change> | null}
 */
export function changeFor(hash) {
  const link = new URLSearchParams(hash.slice(1).toLowerCase());
  const [seed, board, size, daily, resume, learn] = NAMES.map((name) => link.get(name)?.trim());
  if (!NAMES.some((name) => link.has(name))) return null;
  if (resume !== undefined)
    return withStored(resume, (state, game) => {
      if (game) state.session.start(game);
      else state.notice = { code: "link-gone" };
    });
  if (daily !== undefined) return playDaily();
  if (learn !== undefined)
    return withLearner((learner) => learner.begin(learn, link.get("home")?.trim()));
  if (seed !== undefined && !(/^\d+$/.test(seed) && Number.isSafeInteger(Number(seed))))
    return refusal({ code: "link-seed" });
  return (state) => {
    try {
      if ((seed ?? board) === undefined) return state.session.chooseSize(sizeNamed(size).name);
      const start = board === undefined ? undefined : fromCode(board, size);
      state.session.start(new Game({ seed: seed ? Number(seed) : undefined, board: start, size }));
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      state.notice = { code: "link-board", detail: error.message };
    }
  };
}

/** @type {(use?: (learner: import("./learner.js").Learner) => void) => Promise<Change>} */
export const withLearner = (use) =>
  import("./learner.js").then(
    ({ Learner }) =>
      (state) => {
        state.learner ??= new Learner(state);
        use?.(state.learner);
      },
    () => refusal({ code: "not-loaded" }),
  );

/** @returns {Change | Promise<Change>} */
function playDaily() {
  const id = store.firstTry(today());
  if (!id || headOf(id)) return ({ session }) => session.playDaily(today());
  return withStored(id, ({ session }, first) =>
    first && !first.isOver ? session.start(first) : session.playDaily(today()),
  );
}

/** @type {(id: string, change: (state: Parameters<Change>[0], game: Game | null) => void) => Promise<Change>} */
async function withStored(id, change) {
  try {
    const game = id ? await (await import("../../platform/storage/history.js")).open(id) : null;
    return (state) => change(state, game && (store.load(game.id) ?? game));
  } catch (error) {
    const isDamaged = error instanceof RecordError;
    return refusal(
      isDamaged ? { code: "link-damaged", detail: error.message } : { code: "not-loaded" },
    );
  }
}

/** @type {(notice: import("./state.js").Notice) => Change} */
const refusal = (notice) => (state) => Object.assign(state, { notice });
