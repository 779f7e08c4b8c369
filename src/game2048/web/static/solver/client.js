// Asks the worker, which starts on first use and again after any failure.

/** @typedef {(label: string, share: number) => void} Progress */
/** @typedef {typeof import("./worker.js").TASKS} Tasks */

/** @type {Worker | null} */
let worker = null;
let lastId = 0;
/** @type {Parameters<Progress> | null} A later question waits on the same work, and hears of it. */
let underWay = null;
/** @type {Map<number, {resolve: Function, reject: Function, onProgress: Progress}>} */
const waiting = new Map();

/**
 * @template {keyof Tasks} Task
 * @param {Task} task
 * @param {Parameters<Tasks[Task]>[0]} input
 * @param {Progress} onProgress
 * @returns {Promise<Awaited<ReturnType<Tasks[Task]>>>}
 */
export const ask = (task, input, onProgress) =>
  new Promise((resolve, reject) => {
    worker ??= start();
    waiting.set(++lastId, { resolve, reject, onProgress });
    if (underWay) onProgress(...underWay);
    worker.postMessage({ id: lastId, task, input });
  });

/**
 * End all work at once. Whatever was waiting fails with `reason`.
 * @param {string} reason
 */
export function stop(reason) {
  worker?.terminate();
  worker = underWay = null;
  for (const { reject } of waiting.values()) reject(new Error(reason));
  waiting.clear();
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = () => stop("it could not start; reloading the page may help");
  started.onmessage = ({ data: { id, progress, result, error } }) => {
    underWay = progress ?? null;
    if (underWay) {
      for (const { onProgress } of waiting.values()) onProgress(...underWay);
      return;
    }
    if (error) return stop(error);
    waiting.get(id)?.resolve(result);
    waiting.delete(id);
  };
  return started;
}
