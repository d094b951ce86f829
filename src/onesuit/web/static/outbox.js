// Changes on their way to the server: one at a time, in order, and kept until the game is stored.
//
// Each has an id, so a retry is applied once, and the revision that it was made on, so it
// is never applied to a game that another window has changed. Changes behind one that
// fails are held for the user to enter or drop, and later ones are held behind those.
// Those that the game has taken but could not store are `unstored`, and go again if it forgets them.

import { call, pause, Refused } from "./api.js";
import { unsentOf, writeUnsent } from "./unsent.js";

const RETRY = 700; // Milliseconds.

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

export class Outbox {
  #sending = false;
  #writing = new Set();
  isRefused = false; // Whether the browser would not write it.

  constructor(game, signal, listener) {
    Object.assign(this, { game, signal, listener });
    this.load();
  }

  load() {
    Object.assign(this, unsentOf(this.game));
  }

  // Only these may be shown as kept.
  get kept() {
    return this.queue.filter(({ request }) => !this.#writing.has(request));
  }

  add(change, shownRevision) {
    this.load();
    const request = requestId();
    if (this.held.length && change.kind === "undo") this.held.pop();
    else if (this.held.length) this.held.push(change);
    else {
      const revision = this.queue.length ? this.queue.at(-1).revision + 1 : shownRevision;
      this.queue.push({ request, revision, change });
    }
    this.#writing.add(request);
    this.#keep().then(() => {
      this.#writing.delete(request);
      if (this.queue.some((item) => item.request === request)) this.listener.draw();
    });
    this.send();
  }

  // The page calls this with each view of the game, and with any change that it sent by itself.
  heard(view, sent) {
    this.load();
    if (sent) this.unstored.push(sent);
    if (this.#follow(view) || sent) this.#keep();
    this.send();
  }

  #isForgotten(view) {
    return view.revision <= this.unstored.at(-1)?.revision;
  }

  #follow(view) {
    const count = this.unstored.length;
    if (this.#isForgotten(view)) this.queue.unshift(...this.unstored.splice(0));
    else if (view.unsaved === "") this.unstored = [];
    return this.unstored.length !== count;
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
      if (answer.outcome === "done") this.unstored.push(this.queue.shift());
      else if (!this.#isForgotten(answer)) {
        if (answer.outcome !== "stale") this.queue.shift();
        this.held.push(...this.queue.splice(0).map((item) => item.change));
      }
      this.#follow(answer);
      this.#keep();
    }
    this.listener.answered(answer);
  }

  async #keep() {
    this.isRefused = !(await writeUnsent(this.game, this));
  }
}
