// Three tabs, as frames of one page, used at random and killed at random. After each action the
// storage is read raw, and every line of play that was ever seen must be there or have been deleted.

const WEIGHTS = { move: 860, undo: 50, new: 12, back: 6, autoplay: 12, size: 3, race: 8 };
const RARE = { doubleTap: 3, kill: 2, games: 1.5 };
const ON_GAMES = { delete: 8, doubleDelete: 2, restore: 1, import: 1, resume: 3, kill: 1 };
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
// Deleting keeps the history near this size, so that it can be read whole after every action.
const MOST_GAMES = 15;

let luck = 2048;
const random = () => {
  luck = (Math.imul(luck, 1664525) + 1013904223) >>> 0;
  return luck / 2 ** 32;
};
const pick = (items) => items[Math.floor(random() * items.length)];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const answered = (request) =>
  new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));

function weighted(weights) {
  let left = random() * Object.values(weights).reduce((a, b) => a + b);
  return Object.keys(weights).find((name) => {
    left -= weights[name];
    return left < 0;
  });
}

async function until(condition) {
  for (const began = Date.now(); !condition(); await pause(2))
    if (Date.now() - began > 60_000) throw new Error(`never true: ${condition}`);
}

const saveKeys = (id = "") =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(`game2048:game:${id}`))
    .sort();
const saves = () => saveKeys().map((key) => JSON.parse(localStorage[key]));
const current = () =>
  JSON.parse(localStorage[saveKeys(localStorage["game2048:ref:current"]).at(-1)] ?? "null");
const lineOf = (it) => `${it.seed} ${it.start} ${it.practice} ${it.moves}${it.undone}`;
const isPlayed = (record) => record && record.moves + record.undone !== "";

class Tab {
  /** How many more writes it lives for. */
  fuse = Number.POSITIVE_INFINITY;
  /** When set, its writes are noted here as [key, before, after]. */
  writes = null;

  async open(path, rules) {
    // A page that is killed writes nothing as it goes.
    this.fuse = -1;
    this.frame?.remove();
    this.fuse = Number.POSITIVE_INFINITY;
    this.isOnGames = path === "games.html";
    this.frame = Object.assign(document.createElement("iframe"), { src: path, hidden: true });
    const loaded = new Promise((resolve) => this.frame.addEventListener("load", resolve));
    document.body.append(this.frame);
    await loaded;
    this.window = this.frame.contentWindow;
    this.#tamper(rules);
    await until(() =>
      this.isOnGames ? !this.find("#content").hidden : !this.window.location.hash,
    );
  }

  #tamper({ slide }) {
    const { frame, window } = this;
    for (const name of ["setItem", "removeItem"])
      window.Storage.prototype[name] = (key, text) => {
        if (frame.isConnected && this.fuse-- === 0) frame.remove();
        if (!frame.isConnected || this.fuse < 0) return;
        this.writes?.push([key, localStorage.getItem(key), text ?? null]);
        localStorage[name](key, text);
      };
    // Any legal move will do, and the real solver would take most of the time.
    window.Worker = class {
      postMessage({ id, input }) {
        const best = pick([0, 1, 2, 3].filter((way) => slide(input, way).moved));
        window.setTimeout(() => this.onmessage({ data: { id, result: { best } } }));
      }
    };
  }

  find = (selector) => this.window.document.querySelector(selector);

  press(key) {
    const event = new this.window.KeyboardEvent("keydown", { key, bubbles: true });
    this.window.document.body.dispatchEvent(event);
  }

  tap(element, time) {
    const event = new this.window.MouseEvent("click", { bubbles: true, detail: 1 });
    element?.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: time }));
  }

  get shown() {
    const cells = [...this.window.document.querySelectorAll("#board [data-cell]")];
    return cells.map((cell) => Math.log2(Number(cell.textContent) || 1)).join();
  }
}

export async function stress(count, rules) {
  localStorage["game2048:settings"] = JSON.stringify({ speed: 6, animation: false });
  const tabs = [new Tab(), new Tab(), new Tab()];
  for (const tab of tabs) await tab.open("games.html", rules);
  for (const tab of tabs) await tab.open("index.html", rules);
  const database = await answered(indexedDB.open("game2048"));
  const [lines, ids, done] = [new Set(), new Set(), {}];
  let [stored, past, backup, recent, clock] = [[], [], [], [], 0];
  const owed = ["race", "kill", "autoplay", "doubleTap", "games"];

  /** A game on its way between the two stores is in local storage before or after. */
  async function everything() {
    const before = saves();
    past = await answered(database.transaction("records").objectStore("records").getAll());
    return [...before, ...past, ...saves()];
  }

  function missingFrom(records) {
    const [there, thereIds] = [records.map(lineOf), records.map(({ id }) => id)];
    return (
      [...lines].find((line) => !there.some((it) => it.startsWith(line))) ??
      [...ids].find((id) => !thereIds.includes(id))
    );
  }

  function remember(record) {
    if (!isPlayed(record)) return;
    const line = lineOf(record);
    for (const known of lines) if (line.startsWith(known)) lines.delete(known);
    lines.add(line);
    ids.add(record.id);
  }

  function forget(record) {
    for (const known of lines) if (lineOf(record).startsWith(known)) lines.delete(known);
  }

  /** Only a new move after an undo may shorten a game. */
  function play(tab, key) {
    const before = current();
    tab.press(key);
    const after = current();
    if (before?.undone && after?.id === before.id && !after.undone) forget(before);
    remember(after);
    if (
      random() < 0.2 &&
      key !== "Enter" &&
      tab.frame.isConnected &&
      tab.shown !== rules.fromFields(after).board.join()
    )
      throw new Error("the board that is shown is not the one that is saved");
  }

  async function deleteOne(tab, taps) {
    // First, since a page that redraws meanwhile would take the chosen row away.
    const records = await everything();
    const rows = () => [...tab.window.document.querySelectorAll("#list li")];
    const index = Math.floor(random() * rows().length);
    const row = rows()[index];
    if (!row) return;
    const id = row.querySelector("a").hash.split("=")[1];
    // A save that is on its way to the history goes by its key.
    const byKey = JSON.parse(localStorage[`game2048:${id}`] ?? "null");
    const doomed = byKey ? [byKey] : records.filter((record) => record.id === id);
    clock += 1000;
    // The page's last step is to focus Restore. Its notice may still be that of the last deletion.
    await new Promise((resolve) => {
      tab.find("#restore").focus = resolve;
      tab.tap(row.querySelector("[data-once]"), clock);
    });
    if (taps > 1) tab.tap(rows()[index]?.querySelector("[data-once]"), clock + 150);
    doomed.forEach(forget);
    for (const record of doomed) ids.delete(record.id);
  }

  const ACTIONS = {
    move: (tab) => play(tab, current() && random() < 0.05 ? "Enter" : pick(ARROWS)),
    undo: (tab) => play(tab, "u"),
    new: (tab) => play(tab, "r"),
    back: (tab) => tab.find("[data-action=back]").click(),
    autoplay: (tab) => tab.press("p"),
    async size(tab) {
      const button = pick(
        tab.window.document.querySelectorAll("#menu [value], [data-action=daily]"),
      );
      // Keys wait while the daily game is fetched. The page then clears its address.
      await new Promise((resolve) => {
        tab.window.history.replaceState = resolve;
        button.click();
        if (button.value) resolve();
      });
      delete tab.window.history.replaceState;
    },
    games: (tab) => tab.open("games.html", rules),
    delete: (tab) => deleteOne(tab, 1),
    doubleDelete: (tab) => deleteOne(tab, 2),
    restore: (tab) => tab.find("#restore").click(),
    resume: (tab) =>
      tab.open(
        pick(tab.window.document.querySelectorAll("#list a[href^=index]"))?.href ?? "./",
        rules,
      ),
    doubleTap(tab) {
      const button = pick(tab.window.document.querySelectorAll("#new, #autoplay, #again"));
      clock += 1000;
      for (const delay of [0, 150]) tab.tap(button, clock + delay);
    },
    import(tab) {
      const clipboardData = new DataTransfer();
      const text = JSON.stringify({ format: "game2048-backup", version: 2, games: backup });
      clipboardData.setData("text/plain", text);
      tab.window.dispatchEvent(new tab.window.ClipboardEvent("paste", { clipboardData }));
      backup = stored.filter(() => random() < 0.2);
    },
    /** Another tab moves before this one's writes have reached it. */
    race(tab) {
      const other = pick(tabs.filter((it) => it !== tab && !it.isOnGames));
      if (!other || !current() || current().undone) return;
      const put = (key, text) =>
        text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text);
      tab.writes = [];
      tab.press(pick(ARROWS));
      const [writes, mine] = [tab.writes, current()];
      tab.writes = null;
      for (const [key, before] of writes.toReversed()) put(key, before);
      other.press(pick([...ARROWS, "r"]));
      const theirs = current();
      for (const [key, , after] of writes) put(key, after);
      [mine, theirs].forEach(remember);
    },
    async kill(tab) {
      tab.fuse = Math.floor(random() * 8);
      if (tab.isOnGames) ACTIONS.import(tab);
      else play(tab, pick([...ARROWS, "r", "r", "u", "p"]));
      await pause(random() * 10);
      await tab.open("index.html", rules);
    },
  };

  for (let number = 0; number < count; number++) {
    // Mostly the same tab for a while, as a player would.
    if (random() < 0.1) tabs.push(tabs.shift());
    const [tab] = tabs;
    let name = weighted(tab.isOnGames ? ON_GAMES : { ...WEIGHTS, ...RARE });
    if (!tab.isOnGames && number % 100 === 99) name = owed.pop() ?? name;
    if (name === "resume" && new Set(stored.map(({ id }) => id)).size > MOST_GAMES) name = "delete";
    if (name === "move" && tab.find("#over:not([hidden])") && random() < 0.3) name = "new";
    await ACTIONS[name](tab);
    done[name] = (done[name] ?? 0) + 1;
    remember(current());
    // Keys come in bursts. No page gets a turn within one, so none can touch the database.
    const isBurst = ["move", "undo"].includes(name) && random() < 0.95;
    let lost = isBurst && missingFrom([...past, ...saves()]);
    if (!isBurst || lost) {
      stored = await everything();
      lost = missingFrom(stored);
    }
    recent = [...recent.slice(-9), name];
    if (lost) throw new Error(`action ${number} lost ${lost}, after ${recent.join(", ")}`);
    if ((number + 1) % 5000 === 0) console.info(`${number + 1} actions, and no game lost`);
  }
  return done;
}
