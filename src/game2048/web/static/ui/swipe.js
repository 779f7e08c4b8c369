const SHORTEST_PX = 18;

/**
 * Call back with the direction of each one-finger swipe or mouse drag that starts on `surface`.
 * @param {HTMLElement} surface
 * @param {(direction: number) => void} callback
 * @param {() => boolean} [isAnywhere] Whether one may start on the rest of the page too.
 */
export function onSwipe(surface, callback, isAnywhere = () => false) {
  /** @type {Map<number, PointerEvent>} */
  const starts = new Map();
  const isOnSurface = (/** @type {Event} */ { target }) =>
    target instanceof Node && surface.contains(target);
  const isIn = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector) !== null;
  const isOurs = (/** @type {Event} */ event) =>
    isOnSurface(event) || (isAnywhere() && !isIn(event, "dialog, input"));
  let hasSwiped = false;

  // A mouse drag ends with a click, which is no tap.
  /** @param {MouseEvent} click */
  const swallow = (click) => {
    if (!(hasSwiped && click.detail)) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  addEventListener("click", swallow, true);
  addEventListener("pointerdown", (event) => {
    hasSwiped = false;
    if (event.isPrimary) starts.clear();
    if (event.button !== 0 || !isOurs(event)) return;
    // Two fingers on the board are no swipe, but one that rests beside it does no harm.
    if (isOnSurface(event) && [...starts.values()].some(isOnSurface)) starts.clear();
    else starts.set(event.pointerId, event);
  });
  // Otherwise Chromium starts an unseen fling, and spends the next tap on stopping it.
  addEventListener(
    "touchmove",
    (event) => isOurs(event) && !isIn(event, "a, button") && event.preventDefault(),
    { passive: false },
  );
  addEventListener("pointercancel", (event) => starts.delete(event.pointerId));
  addEventListener("pointerup", (event) => {
    const start = starts.get(event.pointerId);
    starts.delete(event.pointerId);
    const [x, y] = start ? [event.x - start.x, event.y - start.y] : [0, 0];
    if (Math.hypot(x, y) < SHORTEST_PX) return;
    starts.clear();
    hasSwiped = true;
    dispatchEvent(new Event("swipe"));
    if (Math.abs(x) > Math.abs(y)) callback(x > 0 ? 1 : 3);
    else callback(y > 0 ? 2 : 0);
  });
}
