// A game that the program deals. The server reveals one card or choice for each step.

import { call, describe, Refused } from "./api.js";
import { showDocument } from "./documents.js";
import { announce, button, el, onKeys, openDialog, put } from "./dom.js";
import { adviceCard, drawFelt, drawStanding, finalText } from "./felt.js";
import { oncePerTap } from "./taps.js";

const DEAL_PACE = 130; // Milliseconds.
const PLAY_PACE = 650;
const WATCHER_PAUSE = 2500;

export async function showPlay(screen, name, signal, home) {
  const path = `practices/${name}`;
  let state = await call(path);
  if (signal.aborted) return;
  let timer;
  let paused = false;
  let moves = Promise.resolve();

  const standing = el("div", { class: "standing" });
  const alerts = el("div", { class: "alerts", role: "alert" });
  const felt = el("div", { class: "felt" });
  const main = el("div", { class: "main" });
  const panel = el("div", { class: "panel", tabindex: 0, role: "region", "aria-label": "What is happening" }, alerts, main);
  const note = (title, topic) => () => showDocument(title, `${path}/notes/${topic}`);
  const onward = () => move(state.waits_for === "deal" ? "step" : "skip");
  const reviewSeat = (seat, at) => button(seat.name, note(`Review of seat ${at + 1}`, `review?seat=${at + 1}`));
  const review = () => (state.watching
    ? openDialog("Whose game?", el("div", { class: "list" }, state.table.seats.map(reviewSeat)))
    : note("Review", "review")());
  const pause = () => {
    paused = !paused;
    draw();
  };
  const actions = {
    hit: ["Hit", () => move("hit")], stand: ["Stand", () => move("stand")], double: ["Double", () => move("double")],
    hint: ["Hint", hint], why: ["Why?", note("Why this action?", "why")], count: ["Count", note("The count", "count")],
    minds: ["The AIs", note("What the agents saw", "minds")], onward: ["Deal", onward], pause: ["Pause", pause], review: ["Review", review],
  };
  const keys = Object.fromEntries(Object.entries(actions).map(([key, [label, act]]) => [key, button(label, oncePerTap(act))]));

  function move(wanted) {
    clearTimeout(timer);
    const shown = state.at;
    moves = moves.then(async () => {
      try {
        state = await call(`${path}/moves`, { move: wanted, at: wanted === "skip" ? state.at : shown });
        put(alerts);
        draw();
      } catch (error) {
        put(alerts, el("p", {}, describe(error)));
        if (!(error instanceof Refused)) stepLater();
      }
    });
  }

  async function hint() {
    try {
      const advice = await call(`${path}/notes/hint`);
      announce(`Hint: ${advice.action}`);
      put(main, adviceCard(advice, button("Why?", actions.why[1])));
    } catch (error) {
      put(alerts, el("p", {}, describe(error)));
    }
  }

  function stepLater() {
    clearTimeout(timer);
    const deals = state.waits_for === "deal" && (state.watching || state.at === 0);
    if (signal.aborted || paused || !(deals || state.waits_for === "step")) return;
    const pace = deals && state.at > 0 ? WATCHER_PAUSE : state.dealing ? DEAL_PACE : PLAY_PACE;
    timer = setTimeout(() => (document.querySelector("dialog[open]") ? stepLater() : move("step")), pace);
  }

  function draw() {
    const { table, waits_for: waitsFor, seed } = state;
    const mine = table.seats.find((seat) => seat.mine);
    drawStanding(standing, table);
    drawFelt(felt, table);
    const text = table.over ? finalText(table) : paused ? "Paused" : table.prompt;
    announce(table.my_turn ? `Your turn: ${mine.total} against ${table.dealer.cards[0]}` : text);
    put(main, el("div", { class: "prompt" }, el("strong", {}, text),
      table.over && [el("p", {}, `Seed ${seed} replays these shuffles.`), button("Review the game", review, { class: "primary" })]),
      state.notice && el("p", { class: "line" }, state.notice));
    for (const key of ["hit", "stand", "hint", "why"]) keys[key].disabled = !table.my_turn;
    keys.double.disabled = !(table.my_turn && table.can_double);
    keys.onward.disabled = !["deal", "step"].includes(waitsFor);
    keys.onward.textContent = waitsFor === "step" ? "Skip" : "Deal";
    keys.pause.textContent = paused ? "Go on" : "Pause";
    game.dataset.waitsFor = waitsFor;
    stepLater();
  }

  const game = el("div", { class: "game playing" },
    el("header", { class: "bar" }, standing, el("a", { href: "#home" }, "Home")), felt, panel,
    el("div", { class: "keypad moves" }, (state.watching ? ["pause", "review", "onward", "count", "minds"] : ["hit", "stand", "double", "hint", "count", "minds", "onward"]).map((key) => keys[key])));
  put(screen, game);
  onKeys(signal, (key) => Object.hasOwn(home.play_keys, key) && (keys[home.play_keys[key]].click(), true));
  signal.addEventListener("abort", () => clearTimeout(timer));
  draw();
}
