// @ts-check
// What the site says of itself: how far it has started, why it cannot, and what is not saved.

import { describe } from "../api.js";
import { autoLockAdvice } from "../awake.js";
import { button, el, put } from "../dom.js";
import { saveGame } from "../download.js";
import { secureOutboxes } from "../unsent.js";
import { latestGame, shownGame } from "./early.js";
import { offlineStatus } from "./offline.js";

const LAPTOP = "On the laptop, onesuit table --file GAME.txt carries on.";

const bar = el("progress", { "aria-label": "Starting onesuit" });
const banner = el("section", { class: "banner", role: "alert" });
const share = el("p", { role: "status" });
document.body.prepend(banner, bar);

/** What shows in place of a screen that needs Python. The latest game's keypad needs none. */
export async function showStart() {
  const start = el("div", { class: "starting" }, el("h1", {}, "onesuit"), share);
  put(document.getElementById("screen"), start);
  const game = await latestGame();
  const href = `#table/${encodeURIComponent(game ?? "")}`;
  if (game) start.append(el("a", { href }, "Key on in my latest game"));
}

/** @param {string} errorName */
export function notSaved(errorName) {
  /** @type {Record<string, string>} */
  const causes = {
    QuotaExceededError: "The browser's storage is full.",
    VersionError: "A newer version of onesuit has taken over the storage.",
  };
  const cause = causes[errorName] ?? "The browser refuses to store it.";
  return `NOT SAVED. ${cause} Keep this tab open. Home can save a game as a file.`;
}

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function showBanner(text, ...buttons) {
  const close = button("Close", () => put(banner));
  put(banner, el("p", {}, text), el("div", { class: "row" }, buttons, close));
}

/** @param {import("./runtime.js").Runtime} runtime */
export function showRuntime(runtime) {
  document.documentElement.toggleAttribute("data-starting", !runtime.ready);
  bar.value = runtime.progress;
  put(share, !runtime.failure && `Starting Python: ${Math.round(runtime.progress * 100)}%`);
  bar.hidden = runtime.ready || Boolean(runtime.failure);
  if (runtime.failure) showFailure(runtime);
}

/** @param {import("./runtime.js").Runtime} runtime */
function showFailure(runtime) {
  // A browser does not ask twice for a module that it failed to load.
  const again = () => (secureOutboxes() ? location.reload() : runtime.start());
  const text = `${runtime.failure} ${LAPTOP}`;
  showBanner(text, button("Save my game", saveMine), button("Try again", again));
}

/** The game on the screen, or else the latest. */
async function saveMine() {
  const game = shownGame() ?? (await latestGame());
  if (!game) banner.append(el("p", {}, "No game has been begun here."));
  else await saveGame(game).catch((error) => banner.append(el("p", {}, describe(error))));
}

/** @param {string | undefined} storageFailure */
export function homeStatus(storageFailure) {
  return [
    offlineStatus(),
    autoLockAdvice() && el("p", { class: "offline" }, autoLockAdvice()),
    storageFailure && el("p", { class: "banner", role: "alert" }, notSaved(storageFailure)),
  ];
}
