// The address's fragment names the screen: #table/NAME, #play/NAME, #quiz/NAME or #home.

import { call, describe } from "./api.js";
import { button, closeDialog, el, put } from "./dom.js";
import { showHome } from "./home.js";
import { showPlay } from "./play.js";
import { showQuiz } from "./quiz.js";
import { showTable } from "./table.js";
import { applyTheme } from "./theme.js";

const SCREENS = new Map([["table", showTable], ["play", showPlay], ["quiz", showQuiz]]);
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const screen = document.getElementById("screen");
  const [place, name] = location.hash.slice(1).split("/");
  closeDialog();
  try {
    const home = await call("home");
    if (signal.aborted) return;
    if (SCREENS.has(place)) await SCREENS.get(place)(screen, name, signal, home);
    else if (home.open && !place) location.replace(`#table/${encodeURIComponent(home.open)}`);
    else showHome(screen, home);
  } catch (error) {
    put(screen, el("div", { class: "home" }, el("h1", {}, "onesuit"), el("p", { role: "alert" }, describe(error)),
      el("div", { class: "list" }, button("Try again", show), el("a", { href: "#home" }, "Home"))));
  }
}

applyTheme();
addEventListener("hashchange", show);
show();
