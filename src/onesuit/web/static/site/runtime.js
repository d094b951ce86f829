// @ts-check
// The worker's life: it starts, answers, and is started again if it dies or hangs.

import { requestId } from "../outbox.js";

/**
 * @typedef {{status: number, content: any, failures?: Record<string, string>, heap?: number,
 *   isStoreLost?: boolean, usesNumpy?: boolean}} Reply
 */

const MOST_CRASHES = 3; // With no change stored between them.
const AGENT_SECONDS = 5; // For the user's own code to advise.
const REQUEST_SECONDS = 60; // For anything else.
const CUT = "The network was cut before onesuit had loaded. Try again with a network.";

/**
 * A worker holds the lock of its name for life. Safari refuses the wait once the page is left.
 * @param {string} name
 * @param {() => void} react
 */
function whenGone(name, react) {
  navigator.locks.request(name, react).catch(() => {});
}

export class Runtime extends EventTarget {
  progress = 0; // 1 once it answers.
  failure = ""; // Why it cannot start.
  heap = 0; // Python's memory, in bytes.
  /** @type {Worker | undefined} */
  worker;
  /** @type {Set<(reply: Reply) => void>} */
  #waiting = new Set();
  #crashes = 0;
  #silentSeconds = 0;
  #runningAgent = "";
  /** @type {string[]} The agents that never returned. Later workers do not run them. */
  #hungAgents = [];

  constructor() {
    super();
    setInterval(() => this.#watch(), 1000); // It counts ticks, as a phone may freeze the page.
  }

  get ready() {
    return this.progress === 1;
  }

  start() {
    this.#tell(0, "");
    const name = `onesuit worker ${requestId()}`;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    /** @param {string} why */
    const died = (why) => this.worker === worker && this.#died(why);
    worker.onerror = (event) => {
      event.preventDefault();
      died(event.message ? cannotRun(event.message) : CUT);
    };
    worker.onmessage = ({ data }) => {
      if (this.worker !== worker) return;
      this.#silentSeconds = 0;
      if (data.alive) whenGone(name, () => died("The browser stopped onesuit."));
      else if (data.cut) died(CUT);
      else if (data.died) died(cannotRun(data.died));
      else if ("agent" in data) this.#runningAgent = data.agent;
      else this.#tell(Math.max(this.progress, data.progress), "");
    };
    this.worker = worker;
    this.dispatchEvent(new Event("start"));
  }

  /**
   * Requests are answered in order. Those made while it starts wait for it.
   * @param {import("./worker.js").Request} request
   * @returns {Promise<Reply>}
   */
  ask(request) {
    return new Promise((resolve) => {
      if (!this.worker) return resolve(unavailable("onesuit has not started."));
      const { port1, port2 } = new MessageChannel();
      this.#waiting.add(resolve);
      port1.onmessage = ({ data }) => {
        port1.close();
        this.#waiting.delete(resolve);
        this.#silentSeconds = 0;
        this.heap = data.heap;
        if (request.body) this.#crashes = 0;
        resolve(data);
      };
      this.worker.postMessage({ ...request, hungAgents: this.#hungAgents }, [port2]);
    });
  }

  /** @param {string} message The answer to each request that still waits. */
  stop(message) {
    this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.#waiting) resolve(unavailable(message));
    this.#waiting.clear();
    this.#runningAgent = "";
  }

  /** Python has no threads here, so only ending the worker stops code that never returns. */
  #watch() {
    this.#silentSeconds = this.ready && this.#waiting.size ? this.#silentSeconds + 1 : 0;
    if (this.#silentSeconds <= (this.#runningAgent ? AGENT_SECONDS : REQUEST_SECONDS)) return;
    this.#restart();
  }

  /** Any agent that was running is to blame, and the next worker does without it. */
  #restart() {
    if (this.#runningAgent) this.#hungAgents.push(this.#runningAgent);
    this.stop(this.#runningAgent ? "Your agent did not answer." : "That took too long.");
    this.start();
  }

  /** @param {string} why */
  #died(why) {
    if (this.#runningAgent) return this.#restart();
    this.#crashes += 1;
    const again = this.ready && this.#crashes < MOST_CRASHES;
    this.stop(again ? "onesuit stopped, and is starting again." : why);
    if (again) this.start();
    else this.#tell(0, why);
  }

  /**
   * @param {number} progress
   * @param {string} failure
   */
  #tell(progress, failure) {
    this.progress = progress;
    this.failure = failure;
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {string} cause */
const cannotRun = (cause) => `onesuit cannot start in this browser. ${cause}`;

/** @param {string} error */
export const unavailable = (error) => ({ status: 503, content: { error } });
