// @ts-check
// Pointing at the felt, and answering the table's questions. Neither opens a dialog: the choices
// show in the panel, and the keypad stays where it is.

import { button, classes, el, signed } from "./dom.js";

/**
 * @typedef {import("./views.js").Command} Command
 * @typedef {import("./views.js").Correction} Correction
 * @typedef {import("./views.js").Question} Question
 * @typedef {import("./views.js").Target} Target
 * @typedef {object} Step What the user is being asked now.
 * @property {string} title
 * @property {[string, () => void, string?][]} choices Each one's words, deed and keyboard key.
 * @property {Correction["needs"]} [needs]
 * @property {(keyed: string) => Command} [withKey] What a key on the keypad then means.
 * @property {Target} [target]
 */

const CARDS = [..."A23456789TJQK?"];
const SCORE_STEPS = [-4, -3, -2, -1, 0, 1, 2, 3, 4];

export class Pointer {
  /** @type {Step | undefined} */
  step;

  /**
   * @param {Record<string, Correction[]>} corrections For each kind of target.
   * @param {(command: Command) => void} send
   * @param {() => void} redraw
   * @param {(item: string) => void} openForm One of the menu's.
   */
  constructor(corrections, send, redraw, openForm) {
    this.corrections = corrections;
    this.send = send;
    this.redraw = redraw;
    this.openForm = openForm;
  }

  /**
   * @param {Target} target
   * @param {number} score That of the target's seat.
   */
  point(target, score = 0) {
    const first = this.step?.needs === "partner" && this.step.target;
    if (this.isOn(target)) this.cancel();
    else if (first && ["card", "hit"].includes(target.kind)) {
      this.#send({ kind: "swap", first: first.at.index, second: target.at.index });
    } else this.#offer(target, score);
  }

  /** @param {Target} target */
  isOn(target) {
    return JSON.stringify(target) === JSON.stringify(this.step?.target);
  }

  cancel() {
    this.#show();
  }

  /**
   * What a key does in this step, if it does anything.
   * @param {string} key As the keypad names it, or the keyboard's key for one of the choices.
   * @returns {(() => void) | undefined}
   */
  deedOf(key) {
    const { needs, withKey, choices = [] } = this.step ?? {};
    if (key === "undo") return () => this.cancel();
    const fits = needs === "key" ? key !== "redo" : needs === "card" && CARDS.includes(key);
    if (fits && withKey) return () => this.#send(withKey(key));
    return choices.find((choice) => choice[2] === key)?.[1];
  }

  /**
   * One of the keys that are listed below the panel.
   * @param {import("./views.js").Key} key
   */
  chip({ label, place, round, target }) {
    const owner = el("small", {}, place === "waiting" ? "waits" : place);
    return button([owner, el("span", {}, label)], () => this.point(target), {
      class: classes("chip", { waiting: place === "waiting" }),
      "aria-label": `${label}, ${place}, round ${round}: change it`,
      "aria-pressed": String(this.isOn(target)),
    });
  }

  burn() {
    this.#askCard("Key the burned card, or ? if you did not see it.", (card) => ({
      kind: "key",
      text: `burn=${card}`,
    }));
  }

  /**
   * A question, with its first options as buttons.
   * @param {Question} question
   */
  ask(question) {
    const { topic, reason, mends } = question;
    const buttons = mends.map(
      ({ text, key, is_guess }, number) =>
        key &&
        button(text, () => this.#choose(question, number), {
          class: is_guess && "guess",
          "aria-keyshortcuts": key,
        }),
    );
    const more = button("More", () => this.answer(question, "f"), {
      class: "link",
      "aria-keyshortcuts": "f",
    });
    return el(
      "div",
      { class: `asking ${topic}` },
      el("p", { role: topic === "refusal" && "alert" }, reason, buttons.includes("") && more),
      el("div", { class: "options" }, buttons),
    );
  }

  /**
   * @param {Question} question
   * @param {string} key On the keyboard.
   * @returns {boolean} Whether that key answers.
   */
  answer(question, key) {
    const number = question.mends.findIndex((mend) => mend.key === key);
    if (number >= 0) this.#choose(question, number);
    if (key === "f") {
      /** @type {Step["choices"]} */
      const choices = question.mends.map(({ text, key }, at) => [
        text,
        () => this.#choose(question, at),
        key,
      ]);
      this.#show({ title: "Every mend, the likeliest first", choices });
    }
    return number >= 0 || key === "f";
  }

  panel() {
    if (!this.step) return null;
    const { title, choices } = this.step;
    const buttons = choices.map(([label, act, key]) =>
      button(label, act, { "aria-keyshortcuts": key || null }),
    );
    return el(
      "div",
      { class: "asking pointing" },
      el("p", { role: "status" }, title),
      el(
        "div",
        { class: "options" },
        buttons,
        button("Cancel", () => this.cancel()),
      ),
    );
  }

  /** @type {(question: Question, number: number) => void} */
  #choose(question, number) {
    const { text, asks_card, places, place_question } = question.mends[number];
    /** @type {(title: string, place: number) => void} */
    const finish = (title, place) => {
      /** @type {(card?: string) => Command} */
      const withCard = (card) => ({ kind: "answer", number, card, place });
      if (asks_card) this.#askCard(`${title}. Key the true card.`, withCard);
      else this.#send(withCard());
    };
    /** @type {Step["choices"]} */
    const choices = places.map((where, at) => [where, () => finish(where, at)]);
    if (places.length) this.#show({ title: place_question, choices });
    else finish(text, 0);
  }

  /** @type {(title: string, withKey: (card: string) => Command) => void} */
  #askCard(title, withKey) {
    this.#show({ title, choices: [], needs: "card", withKey });
  }

  /** @type {(target: Target, score: number) => void} */
  #offer(target, score) {
    const corrections = this.corrections[target.kind];
    const [inForce] = corrections.filter(({ text }) => !text);
    /** @type {Step["choices"]} */
    const choices = corrections
      .filter(({ text }) => text)
      .map((each) => [each.text, () => this.#begin(each, target), each.key]);
    if (inForce.needs === "score") choices.push(...this.#scores(inForce, target, score));
    const ending = inForce.needs !== "score" && choices.length ? ", or" : ".";
    this.#begin(inForce, target, choices, ending);
  }

  /** @type {(chosen: Correction, target: Target, choices?: Step["choices"], end?: string) => void} */
  #begin({ command, needs, prompt }, target, choices = [], ending = ".") {
    const whole = { ...command, ...target.at };
    const title = `${target.name}: ${prompt}${ending}`;
    const withKey = (/** @type {string} */ key) => ({ ...whole, text: whole.text + key });
    if (needs === "nothing") this.#send(whole);
    else this.#show({ title, choices, needs, withKey, target });
  }

  /** @type {(correction: Correction, target: Target, now: number) => Step["choices"]} */
  #scores({ command }, target, now) {
    /** @type {Step["choices"]} */
    const choices = SCORE_STEPS.map((step) => now + step).map((score) => [
      signed(score),
      () => this.#send({ ...command, ...target.at, score }),
    ]);
    const other = () => {
      this.cancel();
      this.openForm("scores");
    };
    return [...choices, ["Another", other]];
  }

  /** @param {Step} [step] */
  #show(step) {
    this.step = step;
    this.redraw();
  }

  /** @param {Command} command */
  #send(command) {
    this.step = undefined;
    this.send(command);
  }
}
