// The live table.

import { promptAhead } from "./ahead.js";
import { call, describe, pause, Refused } from "./api.js";
import { autoLockAdvice } from "./awake.js";
import { printed } from "./cards.js";
import { showMenu } from "./corrections.js";
import { showDocument } from "./documents.js";
import { announce, button, el, onKeys, put } from "./dom.js";
import { adviceCard, drawFelt, drawStanding, finalText } from "./felt.js";
import { KEYBOARD, keypad, tokenLabel, updateKeypad } from "./keypad.js";
import { Outbox, requestId } from "./outbox.js";
import { Pointer } from "./pointer.js";
import { Rounds } from "./rounds.js";

const POLL = 1200; // Milliseconds.
const EAGER_POLL = 200;
const NEXT_KEYS = { stand: "Tap Stand.", hit: "Tap the card that comes.", double: "Tap it, then the card." };

export async function showTable(screen, name, signal, home) {
  const table = new LiveTable(name, await call(`games/${name}`), signal, home);
  put(screen, table.element);
  table.outbox.heard(table.state);
  table.remark = autoLockAdvice();
  table.draw();
  table.keepFresh(signal);
}

class LiveTable {
  lost = ""; // Why the server cannot be reached.
  remark = null; // Shown until the next key.
  #answers = 0;
  #drawn = new Map();
  #correctedThere = null; // The revision after the latest correction to an earlier round.

  constructor(name, state, signal, home) {
    Object.assign(this, { name, state, home });
    this.outbox = new Outbox(name, signal, this);
    this.parts = {
      standing: el("div", { class: "standing" }),
      alerts: el("div", { class: "alerts", role: "alert" }),
      menu: button("Menu", () => showMenu(this)),
      earlier: button("‹", () => this.rounds.step(-1), { class: "earlier", "aria-label": "An earlier round" }),
      felt: el("div", { class: "felt" }),
      cues: el("div", { class: "cues" }),
      main: el("div", { class: "main" }),
      recent: el("div", { class: "recent", role: "group", "aria-label": "Keyed so far" }),
      keypad: keypad((token) => this.press(token), (token, count) => this.doubleTapped(token, count)),
    };
    this.pointer = new Pointer(home.corrections, (change) => this.correct(change, this.rounds.shown?.revision), () => this.#pointed(), (item) => showMenu(this, item));
    this.rounds = new Rounds(() => this.state, () => this.pointer.cancel(), (error) => this.unreachable(error));
    const { standing, menu, earlier, alerts, felt, cues, main, recent, keypad: keys } = this.parts;
    const panel = el("div", { class: "panel", tabindex: 0, role: "region", "aria-label": "Advice" }, cues, alerts, main);
    const bar = el("header", { class: "bar" }, earlier, standing, menu);
    this.element = el("div", { class: "game" }, bar, felt, panel, recent, keys);
    onKeys(signal, (key) => this.keyboard(key));
    document.addEventListener("paste", (event) => {
      if (!document.querySelector("dialog[open]")) this.enter(event.clipboardData.getData("text"));
    }, { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#leave() : this.refresh()), { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
    signal.addEventListener("abort", () => this.#leave());
  }

  #pointed() {
    this.remark = null;
    this.draw();
  }

  #leave() {
    if (this.state.rehearsal && !this.state.rehearsal.done) this.#pause(true).catch(() => {});
  }

  #pause(paused) {
    return call(`games/${this.name}/pause`, { paused });
  }

  send(change, revision = this.state.revision) {
    this.remark = null;
    this.outbox.add(change, revision);
    this.draw();
  }

  // `revision` is that of the screen on which the user chose this change.
  correct(change, revision = this.state.revision) {
    this.#correctedThere = this.rounds.shown && revision + 1;
    if (!this.#isBehind()) return this.send(change, revision);
    this.remark = "That was not done: earlier keys are not in yet.";
    this.draw();
  }

  // A form waits for its answer, so that it can keep what was typed.
  async submit(change) {
    if (this.#isBehind()) throw new Refused("Earlier keys are not in yet. Try again when they are.");
    const sent = { request: requestId(), revision: this.state.revision, change };
    const answer = await call(`games/${this.name}/changes`, sent);
    this.outbox.heard(answer, answer.outcome === "done" && sent);
    this.answered({ ...answer, outcome: "done", error: null });
    if (answer.outcome !== "done") throw new Refused(answer.error.split("\n")[0]);
  }

  #isBehind() {
    return this.outbox.queue.length + this.outbox.held.length > 0;
  }

  enter(text) {
    if (!this.#isLive()) this.#doesNothing();
    else if (text.trim()) this.send({ kind: "enter", text });
  }

  #isLive() {
    return !this.pointer.step && !this.rounds.shown;
  }

  // A key acts on what the user points at or looks at. Only with neither does it go to the live turn.
  #deedOf(token) {
    if (this.pointer.step) return this.pointer.deedOf(token);
    const change = ["undo", "redo"].includes(token) ? { kind: token } : { kind: "key", text: token };
    const takesBack = token === "undo" && this.state.revision === this.#correctedThere && !this.#isBehind();
    if (!this.rounds.shown || takesBack) return () => this.send(change);
  }

  #doesNothing() {
    this.remark = `That does nothing here. ${this.pointer.step ? "Cancel" : "Go back to the game"} first.`;
    this.draw();
  }

  press(token) {
    const deed = this.#deedOf(token);
    if (deed) deed();
    else this.#doesNothing();
  }

  keyboard(key) {
    const actions = {
      w: () => this.why(), r: () => (this.state.rehearsal ? this.report() : this.review()), m: () => this.parts.menu.click(),
      "<": () => this.rounds.step(-1), ">": () => this.rounds.step(1), escape: () => (this.pointer.step ? this.pointer.cancel() : this.rounds.leave()),
    };
    const asked = this.state.trouble ?? this.state.question;
    if (asked && this.#isLive() && this.pointer.answer(asked, key)) return true;
    const choice = this.pointer.step?.choices.find((each) => each[2] === key);
    if (choice) choice[1]();
    else if (KEYBOARD.has(key)) this.press(KEYBOARD.get(key));
    else if (Object.hasOwn(actions, key)) actions[key]();
    else return false;
    return true;
  }

  doubleTapped(token, count) {
    this.remark = `${tokenLabel(token)} counts ${count} times. Undo takes one back.`;
    this.draw();
  }

  why() {
    showDocument("Why this action?", `games/${this.name}/why`);
  }

  review() {
    showDocument("Review", `games/${this.name}/review?of_play=true`);
  }

  report() {
    showDocument("Your rehearsal", `games/${this.name}/review`);
  }

  answered(answer) {
    this.#answers += 1;
    this.lost = "";
    const changed = answer.table && answer.revision !== this.state.revision;
    if (changed) this.pointer.step = undefined;
    if (answer.table) this.state = answer;
    if (changed && answer.trouble) this.rounds.leave();
    else if (changed) this.rounds.renew();
    if (answer.outcome !== "done" || (changed && answer.trouble)) navigator.vibrate?.(150);
    if (answer.error) this.remark = answer.error.split("\n")[0];
    this.draw();
  }

  unreachable(error) {
    this.lost = describe(error);
    this.refusedUs = error instanceof Refused;
    this.draw();
  }

  async keepFresh(signal) {
    while (!signal.aborted) {
      await pause(this.state.advice?.pending || this.state.rehearsal ? EAGER_POLL : POLL);
      if (!signal.aborted && !document.hidden) await this.refresh();
    }
  }

  async refresh() {
    this.outbox.load();
    if (this.outbox.queue.length) return this.outbox.send();
    const answers = this.#answers;
    try {
      const state = await call(`games/${this.name}`, null, { quick: true });
      if (answers !== this.#answers || this.outbox.queue.length) return;
      this.outbox.heard(state);
      this.answered({ ...state, outcome: "done" });
    } catch (error) {
      this.unreachable(error);
    }
  }

  draw() {
    const { table, advice, finished, rehearsal, trouble, question, said, guess, notice, tip, unsaved, revision } = this.state;
    const earlier = this.rounds.shown;
    const recent = earlier?.entries ?? this.state.recent;
    const { queue, held } = this.outbox;
    const { step } = this.pointer;
    const behind = queue.length > 0;
    this.element.dataset.revision = revision;
    this.element.dataset.sending = queue.length;
    this.element.classList.toggle("taking-card", ["card", "key"].includes(step?.needs));
    this.element.classList.toggle("in-the-past", Boolean(earlier));
    this.parts.earlier.disabled = finished === 0;
    this.parts.menu.disabled = Boolean(earlier); // Its items are about the game as it stands.
    this.#redraw("keypad", [revision, table.prompt, step?.title, earlier?.number, earlier && behind], () =>
      updateKeypad(this.parts.keypad, table, (token) => this.#deedOf(token), this.#isLive()));
    this.#redraw("felt", [table, earlier, step?.target], () => {
      drawStanding(this.parts.standing, earlier?.table ?? table);
      drawFelt(this.parts.felt, earlier?.table ?? table, this.pointer);
    });
    this.#redraw("cues", rehearsal, () => this.parts.cues.replaceChildren(...(rehearsal ? this.#cues(rehearsal) : [])));
    this.#redraw("main", [table, advice, trouble, question, said, guess, notice, tip, step?.title, earlier?.number, behind, this.lost && queue], () =>
      put(this.parts.main, this.pointer.panel() ?? this.rounds.panel(said) ?? this.#main(behind)));
    this.#redraw("recent", [recent, this.outbox.kept, revision, step?.target], () => {
      put(this.parts.recent, recent.map((entry) => this.pointer.chip(entry)),
        this.outbox.kept.map(({ change }) => el("span", { class: "unsent" }, label(change))));
    });
    this.#redraw("scroll", [revision, queue.length, earlier?.number], () => {
      const row = this.parts.recent;
      const refused = row.querySelector(".waiting");
      row.scrollLeft = refused && !behind ? refused.offsetLeft - row.clientWidth / 2 : 1e6;
    });
    this.#redraw("alerts", [this.lost, unsaved, held, this.remark, this.lost && this.outbox.kept.length], () =>
      put(this.parts.alerts, this.#alerts()));
  }

  // Redrawing only what changed keeps the focus, and spares screen readers repetition.
  #redraw(part, inputs, draw) {
    const key = JSON.stringify(inputs);
    if (this.#drawn.get(part) !== key) draw();
    this.#drawn.set(part, key);
  }

  #main(behind) {
    const { table, advice, trouble, question, said, guess, notice, tip, rehearsal, ahead } = this.state;
    const line = (text, ...more) => text && el("p", { class: "line" }, text, more);
    const link = (text, item) => button(text, () => showMenu(this, item), { class: "link" });
    const prompt = (text, ...more) => {
      if (!behind) announce([rehearsal?.recent.at(-1), said, text, question?.reason].filter(Boolean).join(". ").replaceAll("..", "."));
      return el("div", { class: "prompt" }, el("strong", {}, text), more);
    };
    const asking = (asked) => asked && this.pointer.ask(asked);
    if (behind && this.lost) return prompt(promptAhead(ahead, this.outbox.queue.map(({ change }) => change)) || "Key on, in the order of the table");
    if (trouble) return [line(said), asking(trouble)];
    const more = [line(said), !behind && asking(question), line(notice)];
    if (table.over) {
      return [prompt(finalText(table), el("div", { class: "row" }, !table.scores_are_sure && button("Set the scores", () => showMenu(this, "scores")),
        rehearsal && button("Report", () => this.report()), button("Review the game", () => this.review(), { class: "primary" }))), more];
    }
    if (advice?.advice && !behind) {
      announce(`Your turn: ${advice.action}. ${advice.note}`);
      return [adviceCard(advice.advice, button("Why?", () => this.why()), NEXT_KEYS[advice.action], guess && !question && link("Say how", "habits")), more];
    }
    if (advice && !behind) return [prompt(advice.pending ? "Your turn. Working it out…" : table.prompt, el("p", {}, advice.note)), more];
    const count = table.counted ? `${table.pile} left in the pile.` : table.why_uncounted;
    const flagged = !table.scores_are_sure && !this.state.only_mine && "A score with ? lacks a hand: tap it to set it.";
    return [prompt(table.prompt, !question && el("p", {}, flagged || count, tip && link("Change the deal's order", "order"))), more];
  }

  #cues({ recent, done, paused, hands }) {
    const toggle = () => this.#pause(!paused).then(() => this.refresh(), (error) => this.unreachable(error));
    const dealt = hands.map((hand, seat) => el("span", { class: hand.due && "due" }, el("small", {}, seat || "D"),
      hand.cards.map((face) => el("b", { class: face === "#" && "down" }, printed(face)))));
    return [
      el("div", { class: "dealt", role: "group", "aria-label": "The cards on the dealer's table" }, dealt),
      el("p", {}, el("b", {}, paused ? "Paused" : recent.at(-1)), done ? button("Report", () => this.report()) : button(paused ? "Go on" : "Pause", toggle)),
    ];
  }

  #alerts() {
    const { kept: queue, held, isRefused } = this.outbox;
    const waiting = isRefused ? `NOT SAVED: ${queue.length} wait in this tab. Keep it open.` : `${queue.length} kept here, to send later.`;
    const kept = queue.length ? waiting : "Keys are kept until it is back.";
    const settle = (enter) => () => {
      this.remark = null;
      for (const change of this.outbox.release()) if (enter && label(change) !== "…") this.send(change);
      this.draw();
    };
    return [
      this.lost && el("p", { class: "lost" }, this.refusedUs ? `${this.lost} ${queue.length ? kept : ""}` : `No connection. ${kept}`),
      this.state.unsaved && el("p", {}, this.state.unsaved),
      this.remark && el("p", { class: "remark" }, this.remark),
      held.length > 0 && el("p", {}, `Not entered: ${held.map(label).join(" ")}`,
        button("Enter now", settle(true)), button("Drop", settle(false))),
    ];
  }
}

// A change that names a place in the game means nothing once the game has moved on: "…".
function label(change) {
  if (["key", "enter"].includes(change.kind)) return tokenLabel(change.text.slice(0, 30));
  return ["undo", "redo"].includes(change.kind) ? change.kind : "…";
}
