// Changes on their way to the server: one at a time, in order, and kept when the tab closes.
//
// Each has an id, so a retry is applied once, and the revision that it was made on, so it
// is never applied to a game that another window has changed. Changes behind one that
// fails are held for the user to enter or drop, and later ones are held behind those.

import { call, pause, Refused } from "./api.js";
import { keep, recall } from "./kept.js";

const RETRY = 700; // Milliseconds.
const VERSION = 1;

export const requestId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");

function retryTime() {
  return new Promise((wake) => {
    const now = () => {
      removeEventListener("hostready", now);
      wake();
    };
    addEventListener("hostready", now);
    pause(RETRY).then(now);
  });
}

export function unsentOf(game) {
  const { queue = [], held = [] } = JSON.parse(recall(`outbox ${game}`) ?? "{}");
  for (const change of [...queue.map((item) => item.change), ...held]) delete change.blind; // A stored key may have it.
  return { queue, held };
}

export class Outbox {
  #sending = false;

  constructor(game, signal, listener) {
    Object.assign(this, { game, signal, listener });
    this.load();
  }

  load() {
    Object.assign(this, unsentOf(this.game));
  }

  add(change, shownRevision) {
    this.load();
    if (this.held.length && change.kind === "undo") this.held.pop();
    else if (this.held.length) this.held.push(change);
    else {
      const revision = this.queue.length ? this.queue.at(-1).revision + 1 : shownRevision;
      this.queue.push({ request: requestId(), revision, change });
    }
    this.#keep();
    this.send();
  }

  release() {
    this.load();
    const held = this.held.splice(0);
    this.#keep();
    return held;
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.queue.length && !this.signal.aborted) {
      const [sent] = this.queue;
      try {
        this.#settle(sent, await call(`games/${this.game}/changes`, sent, { quick: true }));
      } catch (error) {
        const malformed = error instanceof Refused && [413, 422].includes(error.status);
        if (malformed) this.#settle(sent, { outcome: "refused", error: error.message });
        else {
          this.listener.unreachable(error);
          await retryTime();
          this.load();
        }
      }
    }
    this.#sending = false;
  }

  #settle(sent, answer) {
    this.load();
    if (this.queue[0]?.request === sent.request) {
      if (answer.outcome !== "stale") this.queue.shift();
      if (answer.outcome !== "done") this.held.push(...this.queue.splice(0).map((item) => item.change));
      this.#keep();
    }
    this.listener.answered(answer);
  }

  #keep() {
    const { game, queue, held } = this;
    keep(`outbox ${game}`, queue.length || held.length ? JSON.stringify({ version: VERSION, queue, held }) : null);
  }
}
