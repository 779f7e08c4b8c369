// Asks a worker, which starts on first use and again after any failure.

/** @typedef {(label: string, share: number) => void} Progress */
/** @typedef {typeof import("./tasks.js").TASKS} Tasks */

// A worker's memory never shrinks, so one that has long had no question is ended.
const IDLE_MS = 300_000;

export class Client {
  /** @type {Worker | null} */
  #worker = null;
  #lastId = 0;
  #idle = 0;
  /** @type {Parameters<Progress> | null} The latest progress, to tell whoever asks meanwhile. */
  #underWay = null;
  /** @type {Map<number, {resolve: Function, reject: Function, onProgress: Progress}>} */
  #waiting = new Map();

  /**
   * @template {keyof Tasks} Task
   * @param {Task} task
   * @param {Parameters<Tasks[Task]>[0]} input
   * @param {Progress} onProgress
   * @returns {Promise<Awaited<ReturnType<Tasks[Task]>>>}
   */
  ask(task, input, onProgress = () => {}) {
    return new Promise((resolve, reject) => {
      clearTimeout(this.#idle);
      this.#worker ??= this.#start();
      this.#waiting.set(++this.#lastId, { resolve, reject, onProgress });
      if (this.#underWay) onProgress(...this.#underWay);
      this.#worker.postMessage({ id: this.#lastId, task, input });
    });
  }

  /**
   * End all work at once. Whatever was waiting fails with `reason`.
   * @param {string} reason
   */
  stop(reason) {
    this.#worker?.terminate();
    this.#worker = this.#underWay = null;
    for (const { reject } of this.#waiting.values()) reject(new Error(reason));
    this.#waiting.clear();
  }

  #start() {
    const worker = new Worker(new URL("tasks.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop("it could not start; reloading the page may help");
    worker.onmessage = ({ data: { id, progress, result, error } }) => {
      this.#underWay = progress ?? null;
      if (error) this.stop(error);
      else if (this.#underWay)
        for (const { onProgress } of this.#waiting.values()) onProgress(...this.#underWay);
      else {
        this.#waiting.get(id)?.resolve(result);
        this.#waiting.delete(id);
        if (!this.#waiting.size) this.#idle = setTimeout(() => this.stop("idle"), IDLE_MS);
      }
    };
    return worker;
  }
}
