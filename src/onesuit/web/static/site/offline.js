// @ts-check
// Home's line on whether the site will open without a network, and on a new version.

import { button, el, put } from "../dom.js";

const RECHECK = 5000; // Milliseconds.
const WORDS = {
  storing: "Getting ready for offline use…",
  ready: "Ready offline",
  failed: "Not ready offline: its files could not all be stored. Open it again with a network.",
  refused: "Not ready offline: that needs HTTPS, and a window that is not private.",
};

const line = el("p", { class: "offline", role: "status" });
/** @type {keyof WORDS} */
let state = "storing";
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {"check" | "check with numpy"} */
let question = "check";

export function offlineStatus() {
  registration?.update().catch(() => {});
  draw();
  return line;
}

/** From now on, the site is ready offline only with NumPy stored too. */
export function coverNumpy() {
  if (question === "check with numpy") return;
  question = "check with numpy";
  if (state === "ready") state = "storing";
  draw();
  if (registration) check();
}

function draw() {
  const waiting = registration?.active && registration.waiting;
  line.classList.toggle("ready", state === "ready");
  put(line, WORDS[state], waiting && button("Use the new version", () => update(waiting)));
}

/**
 * @param {ServiceWorker} worker
 * @param {typeof question | "take over"} message
 * @returns {Promise<boolean>}
 */
function ask(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** @param {ServiceWorker} waiting */
async function update(waiting) {
  if (!(await ask(waiting, question))) {
    line.append(el("small", {}, "Some of its files are missing. Try again with a network."));
    return;
  }
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  if (await ask(waiting, "take over")) return;
  navigator.serviceWorker.oncontrollerchange = null;
  line.append(el("small", {}, "Close onesuit's other tabs first: one may have a game open."));
}

async function check() {
  const { active, installing, waiting } = registration ?? {};
  const asked = question;
  const isStored = active && (await ask(active, asked));
  if (asked !== question) return;
  if (isStored) state = "ready";
  else if (active || !(installing || waiting)) state = "failed";
  draw();
  if (state === "failed") setTimeout(register, RECHECK);
}

async function register() {
  try {
    const address = new URL("../../sw.js", import.meta.url);
    registration = await navigator.serviceWorker.getRegistration(address);
    // The site of a folder above is another site.
    if (registration?.scope !== new URL(".", address).href || !registration.active) {
      registration = await navigator.serviceWorker.register(address, { updateViaCache: "none" });
    }
  } catch (error) {
    state = navigator.serviceWorker && error instanceof TypeError ? "failed" : "refused";
    return draw();
  }
  const follow = () => registration?.installing?.addEventListener("statechange", check);
  registration.onupdatefound = follow;
  follow();
  return check();
}

/** No service worker sees the link without its last slash, but a browser may keep the redirect. */
function keepRedirect() {
  const { pathname } = new URL("../..", import.meta.url);
  if (pathname !== "/") fetch(pathname.slice(0, -1)).catch(() => {});
}

register();
keepRedirect();
