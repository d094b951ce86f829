// A game that the program deals. The server reveals one card or choice for each step.

import { call, describe, Refused } from "./api.js";
import { showDocument } from "./documents.js";
import { announce, button, el, onKeys, put } from "./dom.js";
import { adviceCard, drawFelt, drawStanding, finalText } from "./felt.js";

const DEAL_PACE = 130; // Milliseconds.
const PLAY_PACE = 650;
const WATCHER_PAUSE = 2500;

export async function showPlay(screen, name, signal) {
  const path = `practices/${name}`;
  let state = await call(path);
  let timer;
  let moves = Promise.resolve();

  const standing = el("div", { class: "standing" });
  const alerts = el("div", { class: "alerts", role: "alert" });
  const felt = el("div", { class: "felt" });
  const panel = el("div", { class: "panel", tabindex: 0, role: "region", "aria-label": "What is happening" });
  const note = (title, topic) => () => showDocument(title, `${path}/notes/${topic}`);
  const onward = () => move(state.waits_for === "deal" ? "step" : "skip");
  const actions = {
    h: ["Hit", () => move("hit")], s: ["Stand", () => move("stand")], d: ["Double", () => move("double")],
    "?": ["Hint", hint], c: ["Count", note("The count", "count")],
    a: ["The AIs", note("What the agents saw", "minds")], " ": ["Deal", onward],
  };
  const keys = Object.fromEntries(Object.entries(actions).map(([key, [label, act]]) => [key, button(label, act)]));
  const review = note("Review", "review");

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
      put(panel, adviceCard(advice.action, advice, advice.note, button("Why?", note("Why this action?", "why"))));
    } catch (error) {
      put(alerts, el("p", {}, describe(error)));
    }
  }

  function stepLater() {
    clearTimeout(timer);
    const deals = state.waits_for === "deal" && (state.watching || state.at === 0);
    if (signal.aborted || !(deals || state.waits_for === "step")) return;
    const pace = deals && state.at > 0 ? WATCHER_PAUSE : state.table.prompt === "Dealing" ? DEAL_PACE : PLAY_PACE;
    timer = setTimeout(() => (document.querySelector("dialog[open]") ? stepLater() : move("step")), pace);
  }

  function draw() {
    const { table, waits_for: waitsFor, seed } = state;
    const mine = table.seats.find((seat) => seat.mine);
    drawStanding(standing, table);
    drawFelt(felt, table);
    const text = table.over ? finalText(table) : table.prompt;
    announce(table.my_turn ? `Your turn: ${mine.total} against ${table.dealer.cards[0]}` : text);
    put(panel, el("div", { class: "prompt" }, el("strong", {}, text),
      table.over && [el("p", {}, `Seed ${seed} replays these shuffles.`), button("Review the game", review, { class: "primary" })]));
    for (const key of "hs?") keys[key].disabled = !table.my_turn;
    keys.d.disabled = !(table.my_turn && table.can_double);
    keys[" "].disabled = !["deal", "step"].includes(waitsFor);
    keys[" "].textContent = waitsFor === "step" ? "Skip" : "Deal";
    game.dataset.waitsFor = waitsFor;
    stepLater();
  }

  const game = el("div", { class: "game playing" },
    el("header", { class: "bar" }, standing, el("a", { href: "#home" }, "Home")), alerts, felt, panel,
    el("div", { class: "keypad moves" }, [..."hsd?ca "].map((key) => keys[key])));
  put(screen, game);
  onKeys(signal, (key) => Object.hasOwn(keys, key) && (keys[key].click(), true));
  signal.addEventListener("abort", () => clearTimeout(timer));
  draw();
}
