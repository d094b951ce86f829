// The address's fragment names the screen: #table/NAME, #play/NAME, #quiz/NAME, #learn/NAME or #home.

import { call, describe } from "./api.js";
import { stayAwake } from "./awake.js";
import { button, closeDialog, el, put } from "./dom.js";
import { showHome } from "./home.js";
import { KEYBOARD } from "./keypad.js";
import { showLearn } from "./learn.js";
import { showPlay } from "./play.js";
import { showQuiz } from "./quiz.js";
import { showTable } from "./table.js";
import { guardAgainstDoubleTaps } from "./taps.js";
import { applyTheme } from "./theme.js";
import { readOutboxes } from "./unsent.js";

const SCREENS = new Map([["table", showTable], ["play", showPlay], ["quiz", showQuiz], ["learn", showLearn]]);
const outboxesRead = readOutboxes();
let leaving = new AbortController();

// The screen that was left keeps only an element that is off the page, however late it draws.
function takeOverScreen() {
  const left = document.getElementById("screen");
  const screen = put(left.cloneNode(false), [...left.children]);
  left.replaceWith(screen);
  return screen;
}

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const screen = takeOverScreen();
  const [place, name] = location.hash.slice(1).split("/");
  try {
    const home = await call("home");
    await outboxesRead;
    if (signal.aborted) return;
    for (const [key, token] of Object.entries(home.table_keys)) KEYBOARD.set(key, token);
    if (["table", "play"].includes(place)) stayAwake(signal);
    if (SCREENS.has(place)) await SCREENS.get(place)(screen, name, signal, home);
    else if (home.open && !place) location.replace(`#table/${encodeURIComponent(home.open)}`);
    else showHome(screen, home);
  } catch (error) {
    put(screen, el("div", { class: "home" }, el("h1", {}, "onesuit"), el("p", { role: "alert" }, describe(error)),
      el("div", { class: "list" }, button("Try again", show), el("a", { href: "#home" }, "Home"))));
  }
  if (!signal.aborted) closeDialog();
}

// It leaves an open form as it is.
async function refreshHome() {
  const { signal } = leaving;
  const [place] = location.hash.slice(1).split("/");
  if (SCREENS.has(place)) return;
  const home = await call("home").catch(() => null);
  if (home && !signal.aborted) showHome(document.getElementById("screen"), home);
}

applyTheme();
guardAgainstDoubleTaps();
addEventListener("hashchange", show);
addEventListener("hostready", refreshHome);
addEventListener("fileschange", refreshHome);
show();
