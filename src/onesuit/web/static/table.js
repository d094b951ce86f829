// The live table.

import { call, describe, pause } from "./api.js";
import { editToken, showMenu, showTrouble } from "./corrections.js";
import { showDocument } from "./documents.js";
import { announce, button, classes, el, onKeys, put } from "./dom.js";
import { adviceCard, drawFelt, drawStanding, finalText } from "./felt.js";
import { KEYBOARD, keypad, tokenLabel, updateKeypad } from "./keypad.js";
import { Outbox } from "./outbox.js";

const POLL = 1200; // Milliseconds.
const EAGER_POLL = 200;

export async function showTable(screen, name, signal, home) {
  const table = new LiveTable(name, await call(`games/${name}`), signal, home);
  put(screen, table.element);
  table.draw();
  table.outbox.send();
  table.keepFresh(signal);
}

class LiveTable {
  lost = ""; // Why the server cannot be reached.
  remark = null; // Shown until the next key.
  #answers = 0;
  #drawn = new Map();

  constructor(name, state, signal, home) {
    Object.assign(this, { name, state, home });
    this.outbox = new Outbox(name, signal, this);
    this.parts = {
      standing: el("div", { class: "standing" }),
      alerts: el("div", { class: "alerts", role: "alert" }),
      felt: el("div", { class: "felt" }),
      panel: el("div", { class: "panel", tabindex: 0, role: "region", "aria-label": "Advice" }),
      recent: el("div", { class: "recent", role: "group", "aria-label": "Keyed so far" }),
      keypad: keypad((token) => this.press(token), (token) => this.doubleTapped(token)),
    };
    const { standing, ...rest } = this.parts;
    const bar = el("header", { class: "bar" }, standing, button("Menu", () => showMenu(this)));
    this.element = el("div", { class: "game" }, bar, Object.values(rest));
    onKeys(signal, (key) => this.keyboard(key));
    document.addEventListener("paste", (event) => {
      if (!document.querySelector("dialog[open]")) this.enter(event.clipboardData.getData("text"));
    }, { signal });
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
  }

  // `revision` is that of the screen on which the user chose this change.
  send(change, revision = this.state.revision) {
    this.remark = null;
    this.outbox.add(change, revision);
    this.draw();
  }

  enter(text) {
    if (text.trim()) this.send({ kind: "enter", text });
  }

  press(token) {
    if (["undo", "redo"].includes(token)) this.send({ kind: token });
    else this.enter(token);
  }

  keyboard(key) {
    const actions = { w: () => this.why(), r: () => this.review(), m: () => showMenu(this) };
    if (KEYBOARD.has(key)) this.press(KEYBOARD.get(key));
    else if (Object.hasOwn(actions, key)) actions[key]();
    return KEYBOARD.has(key) || Object.hasOwn(actions, key);
  }

  doubleTapped(token) {
    this.remark = [`A double tap on ${tokenLabel(token)} counted once.`, button("Enter it again", () => this.press(token))];
    this.draw();
  }

  why() {
    showDocument("Why this action?", `games/${this.name}/why`);
  }

  review() {
    showDocument(this.state.rehearsal ? "Your rehearsal" : "Review", `games/${this.name}/review`);
  }

  answered(answer) {
    this.#answers += 1;
    this.lost = "";
    if (answer.table) this.state = answer;
    if (answer.outcome !== "done") navigator.vibrate?.(150);
    if (answer.refusal) showTrouble(this, answer.refusal);
    else if (answer.error) this.remark = answer.error;
    this.draw();
  }

  unreachable(error) {
    this.lost = describe(error);
    this.draw();
  }

  async keepFresh(signal) {
    while (!signal.aborted) {
      await pause(this.state.advice?.pending || this.state.rehearsal ? EAGER_POLL : POLL);
      if (!signal.aborted && !document.hidden) await this.refresh();
    }
  }

  async refresh() {
    if (this.outbox.queue.length) return;
    const answers = this.#answers;
    try {
      const state = await call(`games/${this.name}`, null, { quick: true });
      if (answers === this.#answers && !this.outbox.queue.length) this.answered({ ...state, outcome: "done" });
    } catch (error) {
      this.unreachable(error);
    }
  }

  draw() {
    const { table, advice, recent, rehearsal, trouble, notice, tip, unsaved, revision } = this.state;
    const { queue, held } = this.outbox;
    const behind = queue.length > 0;
    this.element.dataset.revision = revision;
    this.element.dataset.sending = queue.length;
    this.#redraw("felt", table, () => {
      drawStanding(this.parts.standing, table);
      drawFelt(this.parts.felt, table);
      updateKeypad(this.parts.keypad, table);
    });
    this.#redraw("panel", [table, advice, rehearsal, trouble, notice, tip, behind], () =>
      put(this.parts.panel, rehearsal && this.#cues(rehearsal), this.#panel(behind)));
    this.#redraw("recent", [recent, queue, revision], () => {
      put(this.parts.recent, recent.map((entry) => this.#chip(entry, revision)),
        queue.map(({ change }) => el("span", { class: "unsent" }, label(change))));
      this.parts.recent.scrollLeft = this.parts.recent.scrollWidth;
    });
    this.#redraw("alerts", [this.lost, unsaved, held, String(this.remark), this.lost && queue.length], () =>
      put(this.parts.alerts, this.#alerts()));
  }

  // Redrawing only what changed keeps the focus, and spares screen readers repetition.
  #redraw(part, inputs, draw) {
    const key = JSON.stringify(inputs);
    if (this.#drawn.get(part) !== key) draw();
    this.#drawn.set(part, key);
  }

  #panel(behind) {
    const { table, advice, trouble, notice, tip, rehearsal } = this.state;
    const prompt = (text, ...more) => {
      if (!behind) announce([rehearsal?.recent.at(-1), text].filter(Boolean).join(". "));
      return el("div", { class: "prompt" }, el("strong", {}, text), more);
    };
    if (trouble) return prompt("A later key is impossible now", button("Mend it", () => showTrouble(this, trouble)));
    if (table.over) return prompt(finalText(table), button("Review the game", () => this.review(), { class: "primary" }));
    if (advice?.action && !behind) {
      announce(`Your turn: ${advice.action}. ${advice.note}`);
      return adviceCard(advice.action, advice.advice, advice.note, button("Why?", () => this.why()));
    }
    const count = table.counted ? `${table.pile} left in the pile` : "The count is lost: advice is an estimate";
    const flagged = table.seats.some((seat) => seat.flagged) && "A score with ? lacks a hand: correct it in the menu.";
    return prompt(table.prompt, el("p", {}, advice?.note || tip || notice || flagged || count));
  }

  #cues({ recent, done }) {
    return el("div", { class: "cues" }, el("span", {}, recent.slice(-3, -1).join(" · ")), el("b", {}, recent.at(-1)),
      done && button("Report", () => this.review()));
  }

  #chip(entry, revision) {
    return button(tokenLabel(entry.text), () => editToken(this, entry, revision), {
      class: classes("chip", { waiting: entry.place === "waiting" }),
      "aria-label": `${tokenLabel(entry.text)}, ${entry.place}, round ${entry.round}: change it`,
    });
  }

  #alerts() {
    const { queue, held } = this.outbox;
    const kept = queue.length ? `${queue.length} kept here, to send when it is back.` : "Keys are kept until it is back.";
    const settle = (enter) => () => {
      this.remark = null;
      for (const change of this.outbox.release()) if (enter && label(change) !== "…") this.send(change);
      this.draw();
    };
    return [
      this.lost && el("p", { class: "lost" }, `No connection. ${this.lost} ${kept}`),
      this.state.unsaved && el("p", {}, this.state.unsaved),
      this.remark && el("p", {}, this.remark),
      held.length > 0 && el("p", {}, `Not entered: ${held.map(label).join(" ")}`,
        button("Enter now", settle(true)), button("Drop", settle(false))),
    ];
  }
}

// A change that names a place in the game means nothing once the game has moved on: "…".
function label(change) {
  if (change.kind === "enter") return tokenLabel(change.text.slice(0, 30));
  return ["undo", "redo"].includes(change.kind) ? change.kind : "…";
}
