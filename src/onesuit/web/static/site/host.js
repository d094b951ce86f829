// @ts-check
// The site's transport. It loads before main.js, and sends the page's requests to the worker.

import { fileOf, Refused, useHost } from "../api.js";
import { keep, recall } from "../kept.js";
import { secureOutboxes } from "../unsent.js";
import { BUILD } from "./build.js";
import { earlyView, shownGame, storedText } from "./early.js";
import { coverNumpy } from "./offline.js";
import { ownFiles } from "./own-files.js";
import { Runtime, unavailable } from "./runtime.js";
import { homeStatus, notSaved, showBanner, showRuntime, showStart } from "./status.js";

const STARTING = "Starting. Key on.";
const STOPPED = "No advice: onesuit has not started.";

export const runtime = new Runtime();
/** @type {Record<string, string>} The folders that could not be stored, and why. */
let failures = {};

/**
 * Only a reload gives Safari its database back. The outbox has every key that the stored game
 * lacks. If one reload has not helped, the page plays on unsaved.
 */
function regainStore() {
  if (!recall("reloaded") && secureOutboxes() && keep("reloaded", "yes")) location.reload();
}

/** @param {import("./worker.js").Request} request */
async function ask(request) {
  const reply = await runtime.ask(request);
  failures = reply.failures ?? failures;
  if (reply.isStoreLost) regainStore();
  else if (reply.isStoreLost === false) keep("reloaded", null);
  if (reply.usesNumpy) coverNumpy();
  const { content } = reply;
  const cause = content.table ? (failures.games ?? failures.rehearsals) : failures.quizzes;
  if (cause && content.unsaved === "") content.unsaved = notSaved(cause);
  if (failures.practices && content.waits_for) content.notice = notSaved(failures.practices);
  return reply;
}

/**
 * @param {string} path
 * @param {object | undefined} body
 * @param {boolean} quick Whether the page would rather try again than wait.
 * @returns {Promise<import("./runtime.js").Reply>}
 */
async function request(path, body, quick) {
  // Asks the browser not to clear the games when it runs short of room.
  if (path === "games") navigator.storage?.persist?.().catch(() => {});
  if (runtime.ready) return ask({ path, body });
  const notice = runtime.failure ? STOPPED : STARTING;
  if (quick) return unavailable(notice);
  const game = shownGame();
  const view = game && (await earlyView(game).catch(() => undefined));
  if (view && path === "home") return { status: 200, content: BUILD.home };
  if (view && /^games\/[^/]+$/.test(path)) return { status: 200, content: { ...view, notice } };
  if (path === "home" && !runtime.ready) showStart();
  return ask({ path, body });
}

/** Version 1 of the storage may hold games that were begun before Python had started. */
function beginWaitingGames() {
  /** @type {{name: string, form: object}[]} */
  const games = JSON.parse(recall("beginnings") ?? "{}").games ?? [];
  const begun = games.map(async ({ name, form }) => {
    const { status, content } = await ask({ path: "own/beginnings", body: { name, table: form } });
    if (content.note) showBanner(content.note);
    return status === 200 && !failures.games;
  });
  Promise.all(begun).then((all) => all.every(Boolean) && keep("beginnings", null));
}

/** @param {string} name */
async function gameFile(name) {
  if (runtime.ready) return fileOf(name);
  const text = await storedText(name).catch((error) => {
    throw new Refused(error.message, 404);
  });
  return { text };
}

runtime.addEventListener("start", beginWaitingGames); // So these requests go before the page's.
runtime.addEventListener("change", () => {
  showRuntime(runtime);
  if (runtime.ready) dispatchEvent(new Event("hostready"));
});

// Safari freezes a page that it may come back to. A worker frozen in the middle of a write would
// block the store for every later page. One with unsaved games is their only copy, so it stays.
addEventListener("pagehide", () => {
  if (!Object.keys(failures).length) runtime.stop(STARTING);
});
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !runtime.worker) runtime.start();
});

const myFiles = ownFiles(ask);

useHost({
  request,
  hasLearn: false,
  unreachable: "onesuit did not answer. Try again.",
  gameFile,
  onHome: (/** @type {import("../views.js").Home} */ home) => ({
    above: homeStatus(Object.values(failures)[0]),
    below: myFiles(home),
  }),
});
runtime.start();
