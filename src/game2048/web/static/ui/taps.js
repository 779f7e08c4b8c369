// One rule for every button: the second half of a double tap must not press something new.

const DOUBLE_MS = 400;
const NEAR_PX = 30;

export function guardDoubleTaps() {
  /** @type {{tap: MouseEvent, control: Element, text: string | null, isOnce: boolean} | null} */
  let last = null;
  /** @param {MouseEvent} tap */
  function check(tap) {
    // A click by keyboard or screen reader has no count.
    if (!tap.detail || !(tap.target instanceof Element)) return;
    const control = tap.target.closest("label") ?? tap.target.closest("a, button") ?? tap.target;
    const text = control.matches("a, button") ? control.textContent : null;
    const isSecond =
      last &&
      tap.timeStamp - last.tap.timeStamp < DOUBLE_MS &&
      Math.hypot(tap.x - last.tap.x, tap.y - last.tap.y) < NEAR_PX;
    if (isSecond && (control !== last?.control || text !== last.text || last.isOnce)) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else last = { tap, control, text, isOnce: control.hasAttribute("data-once") };
  }
  addEventListener("click", check, true);
  for (const name of ["keydown", "swipe"])
    addEventListener(name, () => {
      last = null;
    });
}

/** A dialog closes on its × and on a tap that begins and ends outside it. */
export function closeDialogsOnTaps() {
  const isOutside = (/** @type {MouseEvent} */ { target, x, y }) => {
    if (!(target instanceof HTMLDialogElement)) return false;
    const { left, right, top, bottom } = target.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  };
  let beganOutside = false;
  addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if ((beganOutside && isOutside(event)) || target.matches("[data-closes]"))
      target.closest("dialog")?.close();
  });
}
