// @ts-check
// Keeps the screen on during a game. Browsers allow that only over HTTPS or on localhost.

/** What to tell the user of a phone whose screen the page cannot keep on. Otherwise it is empty. */
export function autoLockAdvice() {
  const [, major, minor] = /(?:iPhone|CPU) OS (\d+)_(\d+)/.exec(navigator.userAgent) ?? [];
  const isApp = matchMedia("(display-mode: standalone)").matches;
  // On an iPhone's home screen, a lock has no effect before iOS 18.4.
  const hasLock = navigator.wakeLock && !(isApp && Number(major) + Number(minor) / 100 < 18.04);
  if (hasLock || !navigator.maxTouchPoints) return "";
  return "This screen may go dark. Turn auto-lock off in the phone's settings.";
}

/** @param {AbortSignal} signal It is aborted when the game's screen is left. */
export function stayAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let asking = false;

  async function ask() {
    if (asking || document.hidden || (lock && !lock.released)) return;
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (signal.aborted) lock?.release();
  }

  // A hidden page loses its lock, and Safari may grant one only after a tap.
  document.addEventListener("visibilitychange", ask, { signal });
  document.addEventListener("click", ask, { signal });
  signal.addEventListener("abort", () => lock?.release());
  ask();
}
