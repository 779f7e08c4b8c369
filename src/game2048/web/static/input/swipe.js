const SHORTEST_PX = 18;

/**
 * Call back with the direction of each one-finger swipe or mouse drag that starts on `surface`.
 * @param {HTMLElement} surface
 * @param {(direction: number) => void} callback
 */
export function onSwipe(surface, callback) {
  /** @type {PointerEvent | null} */
  let start = null;
  addEventListener("pointerdown", (event) => {
    const isOnSurface = event.target instanceof Node && surface.contains(event.target);
    start = isOnSurface && event.isPrimary && event.button === 0 ? event : null;
  });
  // Otherwise Chromium starts an unseen fling, and spends the next tap on stopping it.
  surface.addEventListener(
    "touchmove",
    (event) => {
      if (!(event.target instanceof Element && event.target.closest("a, button")))
        event.preventDefault();
    },
    { passive: false },
  );
  addEventListener("pointercancel", () => {
    start = null;
  });
  addEventListener("pointerup", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.hypot(x, y) < SHORTEST_PX) return;
    if (Math.abs(x) > Math.abs(y)) callback(x > 0 ? 1 : 3);
    else callback(y > 0 ? 2 : 0);
  });
}
