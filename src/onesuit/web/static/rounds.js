// @ts-check
// An earlier round, brought onto the felt so that it can be pointed at.

import { call } from "./api.js";
import { button, el } from "./dom.js";

/**
 * @typedef {object} Earlier
 * @property {number} number Among the rounds that were keyed, from 1.
 * @property {number} revision Of the game that it was taken from.
 * @property {{round: number}} table
 * @property {import("./views.js").Key[]} entries
 */

export class Rounds {
  /** @type {Earlier | undefined} */
  shown;
  #wanted = 0;

  /**
   * @param {() => {name: string, revision: number, finished: number}} game As it stands.
   * @param {() => void} changed
   * @param {(error: unknown) => void} failed
   */
  constructor(game, changed, failed) {
    this.game = game;
    this.changed = changed;
    this.failed = failed;
  }

  /** @param {number} by Rounds. Past the last finished one is the game as it stands. */
  step(by) {
    const { finished } = this.game();
    const number = Math.max(1, (this.#wanted || finished + 1) + by);
    if (number > finished) this.leave();
    else this.#bring(number);
  }

  /** Call this when the game has changed. */
  renew() {
    if (this.#wanted) this.step(0);
  }

  leave() {
    this.#wanted = 0;
    this.shown = undefined;
    this.changed();
  }

  /** @param {string} said What the latest correction did. */
  panel(said) {
    if (!this.shown) return null;
    const { number, table } = this.shown;
    const buttons = [
      button("‹ Earlier", () => this.step(-1), { disabled: number === 1 }),
      button("Later ›", () => this.step(1)),
      button("Back to the game", () => this.leave()),
    ];
    return el(
      "div",
      { class: "asking pointing" },
      said && el("p", { class: "line" }, said),
      el("p", { role: "status" }, `This was round ${table.round}. Tap what is wrong.`),
      el("div", { class: "options" }, buttons),
    );
  }

  /** @param {number} number */
  async #bring(number) {
    const { name, revision } = this.game();
    this.#wanted = number;
    try {
      const round = await call(`games/${name}/rounds/${number}`, null, { quick: true });
      if (this.#wanted !== number) return;
      this.shown = { ...round, number, revision };
      this.changed();
    } catch (error) {
      this.leave();
      this.failed(error);
    }
  }
}
