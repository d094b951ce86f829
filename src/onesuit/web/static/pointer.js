// @ts-check
// Pointing at the felt, and answering the table's questions. Neither opens a dialog: the choices
// show in the panel, and the keypad stays where it is.

import { printed } from "./cards.js";
import { button, el, signed } from "./dom.js";

/**
 * @typedef {import("./views.js").Command} Command
 * @typedef {import("./views.js").Hand} Hand
 * @typedef {{kind: "card" | "place" | "seat" | "score", seat: number, slot: number}} Target
 * @typedef {object} Step What the user is being asked now.
 * @property {string} title
 * @property {[string, () => void][]} choices
 * @property {(card: string) => Command} [withCard] What a card on the keypad then means.
 * @property {number} [swapping] The index of the card that waits for its partner.
 * @property {Target} [target]
 */

const CARDS = "A23456789TJQK?";
const SCORE_STEPS = [-4, -3, -2, -1, 0, 1, 2, 3, 4];

export class Pointer {
  /** @type {Step | undefined} */
  step;

  /**
   * @param {(command: Command) => void} send
   * @param {() => void} redraw
   * @param {(item: string) => void} openForm One of the menu's.
   */
  constructor(send, redraw, openForm) {
    this.send = send;
    this.redraw = redraw;
    this.openForm = openForm;
  }

  /**
   * @param {Target} target
   * @param {Hand} hand
   */
  point(target, hand) {
    const { kind, seat, slot } = target;
    const [first, index] = [this.step?.swapping, hand.indexes[slot] ?? -1];
    if (kind === "card" && first !== undefined && first !== index) {
      this.#send({ kind: "swap", first, second: index });
    } else if (this.isOn(target)) this.#show();
    else if (kind === "card") this.#show({ ...this.#card(hand, slot, index), target });
    else if (kind === "place") this.#show({ ...this.#place(hand, seat, slot), target });
    else if (kind === "seat") this.#show({ ...this.#seat(hand, seat), target });
    else this.#show({ ...this.#score(hand, seat), target });
  }

  /** @param {Target} target */
  isOn({ kind, seat, slot }) {
    const at = this.step?.target;
    return at?.kind === kind && at.seat === seat && at.slot === slot;
  }

  /**
   * @param {string} key
   * @returns {boolean} False if it is an ordinary key, which also ends the pointing.
   */
  take(key) {
    const step = this.step;
    if (step?.withCard && key.length === 1 && CARDS.includes(key)) {
      this.#send(step.withCard(key));
      return true;
    }
    this.#show();
    return step !== undefined && key === "undo";
  }

  /**
   * A question's options, as buttons.
   * @param {import("./views.js").Question} question
   */
  options({ topic, mends }) {
    return mends.map(({ text, asks_card, places, place_question }, number) => {
      /** @type {(title: string, place: number) => void} */
      const finish = (title, place) => {
        /** @type {(card?: string) => Command} */
        const withCard = (card) => ({ kind: "answer", number, card, place });
        if (asks_card) this.#show({ title: `${title}. Tap the true card.`, choices: [], withCard });
        else this.#send(withCard());
      };
      /** @type {Step["choices"]} */
      const choices = places.map((where, at) => [where, () => finish(where, at)]);
      const choose = () =>
        places.length ? this.#show({ title: place_question, choices }) : finish(text, 0);
      return button(text, choose, { class: topic === "habit" && number === 0 && "guess" });
    });
  }

  panel() {
    if (!this.step) return null;
    const { title, choices } = this.step;
    const buttons = choices.map(([label, act]) => button(label, act));
    return el(
      "div",
      { class: "asking pointing" },
      el("p", { role: "status" }, title),
      el(
        "div",
        { class: "options" },
        buttons,
        button("Cancel", () => this.#show()),
      ),
    );
  }

  /** @type {(hand: Hand, slot: number, index: number) => Step} */
  #card(hand, slot, index) {
    const name = `${hand.name}'s ${printed(hand.cards[slot])}`;
    /** @type {(remove: number) => (text: string) => Command} */
    const edit = (remove) => (text) => ({ kind: "edit", index, remove, text });
    /** @type {(more: Partial<Step>) => () => void} */
    const then = (more) => () =>
      this.#show({ title: "", choices: [], target: this.step?.target, ...more });
    /** @type {Step["choices"]} */
    const choices = [
      ["Delete it", () => this.#send(edit(1)(""))],
      ["Swap it", then({ title: `Tap the card to swap with ${name}.`, swapping: index })],
      [
        "Insert before it",
        then({ title: `Tap the card that came before ${name}.`, withCard: edit(0) }),
      ],
    ];
    if (hand.hits.includes(index)) {
      choices.unshift([`${hand.name} stood before it`, () => this.#send(edit(0)("s"))]);
    }
    return { title: `${name}: tap the true card below, or`, choices, withCard: edit(1) };
  }

  /** @type {(hand: Hand, seat: number, slot: number) => Step} */
  #place(hand, seat, slot) {
    const title = `${hand.name}: tap the card for this place.`;
    return { title, choices: [], withCard: (text) => ({ kind: "fill", seat, slot, text }) };
  }

  /** @type {(hand: Hand, seat: number) => Step} */
  #seat(hand, seat) {
    return {
      title: hand.name,
      choices: [
        ["It is on turn", () => this.#send({ kind: "turn", seat })],
        ["Key its deal first", () => this.#show(this.#place(hand, seat, 0))],
      ],
    };
  }

  /** @type {(hand: Hand, seat: number) => Step} */
  #score(hand, seat) {
    /** @type {Step["choices"]} */
    const choices = SCORE_STEPS.map((step) => hand.score + step).map((score) => [
      signed(score),
      () => this.#send({ kind: "score", seat, score }),
    ]);
    const other = () => {
      this.#show();
      this.openForm("scores");
    };
    return { title: `${hand.name}'s true score is`, choices: [...choices, ["Another", other]] };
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
