// @ts-check
// Double taps. They are told by time and place, as iOS does not count them in `event.detail`.

const DOUBLE_TAP = 300; // Milliseconds.
const SAME_SPOT = 24; // Pixels.

/** If a tap took its own button away, the second of a double tap must not hit what lies beneath. */
export function guardAgainstDoubleTaps() {
  /** @type {{target: Node, x: number, y: number, time: number} | undefined} */
  let last;
  /** @param {MouseEvent} event */
  function check(event) {
    const { target, clientX: x, clientY: y, timeStamp: time } = event;
    if (!(target instanceof Node) || (x === 0 && y === 0)) return; // The keyboard pressed it.
    const repeats =
      last && time - last.time < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
    if (repeats && !last?.target.isConnected) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = {
        target: (target instanceof Element && target.closest("button, a")) || target,
        x,
        y,
        time,
      };
    }
  }
  document.addEventListener("click", check, { capture: true });
}

/**
 * For a button that nobody means to press twice at once.
 * @param {() => void} act
 * @returns {(event: Event) => void}
 */
export function oncePerTap(act) {
  let last = Number.NEGATIVE_INFINITY;
  return (event) => {
    const twice = event.isTrusted && event.timeStamp - last < DOUBLE_TAP;
    last = event.timeStamp;
    if (!twice) act();
  };
}
