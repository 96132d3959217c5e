import { usesTouch } from "../viewer/touch.js";

const DOUBLE_TAP_MS = 450;
const SAME_SPOT = 32; // screen pixels

/**
 * The second half of a double tap lands on whatever the first half put there: the next word's
 * Remove, or a cell under a closed dialog. So it is dropped when either half is on [data-once].
 */
export function dropDoubleTaps() {
  let last = null;
  const onClick = (event) => {
    if (!event.detail || !event.isTrusted) return; // from a key
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const isOnce = Boolean(event.target.closest("[data-once]"));
    const isRepeat = last && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
    if (isRepeat && (usesTouch() || event.detail > 1) && (isOnce || last.isOnce)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { x, y, time, isOnce };
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("input", () => (last = null), { capture: true });
}
