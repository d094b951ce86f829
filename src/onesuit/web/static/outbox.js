// Changes on their way to the server: one at a time, in order, and kept across a reload.
//
// Each has an id, so a retry is applied once, and the revision that it was made on, so it
// is never applied to a game that another window has changed. Changes behind one that
// fails are held for the user to enter or drop.

import { call, pause, Refused } from "./api.js";

const RETRY = 700; // Milliseconds.

export class Outbox {
  #sending = false;

  constructor(game, signal, listener) {
    Object.assign(this, { game, signal, listener, queue: [], held: [] });
    Object.assign(this, JSON.parse(sessionStorage.getItem(game) ?? "{}"));
  }

  add(change, shownRevision) {
    const revision = this.queue.length ? this.queue.at(-1).revision + 1 : shownRevision;
    const request = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
    this.queue.push({ request, revision, change });
    this.#keep();
    this.send();
  }

  release() {
    const held = this.held.splice(0);
    this.#keep();
    return held;
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.queue.length && !this.signal.aborted) {
      try {
        this.#settle(await call(`games/${this.game}/changes`, this.queue[0], { quick: true }));
      } catch (error) {
        const malformed = error instanceof Refused && [413, 422].includes(error.status);
        if (malformed) this.#settle({ outcome: "refused", error: error.message });
        else {
          this.listener.unreachable(error);
          await pause(RETRY);
        }
      }
    }
    this.#sending = false;
  }

  #settle(answer) {
    if (answer.outcome !== "stale") this.queue.shift();
    if (answer.outcome !== "done") this.held.push(...this.queue.splice(0).map((item) => item.change));
    this.#keep();
    this.listener.answered(answer);
  }

  #keep() {
    sessionStorage.setItem(this.game, JSON.stringify({ queue: this.queue, held: this.held }));
  }
}
