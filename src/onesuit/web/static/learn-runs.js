// @ts-check
// The list of saved runs, on Home and under the Learn screen's form.

import { call, describe } from "./api.js";
import { button, el, put, signed } from "./dom.js";

/**
 * @typedef {{name: string, title: string, episodes: number, goal: number, points: number,
 *   ci95: number}} ListedRun
 */

/**
 * It fills itself, and stays hidden while there is no run.
 * @param {() => Promise<unknown>} [changed] Called once a run is deleted or brought back.
 */
export function savedRuns(changed) {
  const status = el("p", { class: "status", role: "alert" });
  const list = el("div", { class: "saved" });
  const bin = el("details");
  const box = el(
    "section",
    { class: "runs", hidden: true },
    el("h2", {}, "Saved runs"),
    status,
    list,
    bin,
  );

  /** @type {(run: ListedRun, row: HTMLElement, deleted: boolean) => HTMLElement} */
  function draw(run, row, deleted) {
    async function toggle() {
      try {
        await call(`lessons/${encodeURIComponent(run.name)}/deletion`, { deleted: !deleted });
        draw(run, row, !deleted).querySelector("button")?.focus();
        put(status);
        await changed?.();
      } catch (error) {
        put(status, describe(error));
      }
    }
    const details = el("small", {}, progress(run));
    const about = deleted
      ? el("p", {}, el("b", {}, `Deleted: ${run.title}`), details)
      : el(
          "a",
          { href: `#learn/${encodeURIComponent(run.name)}` },
          el("b", {}, run.title),
          details,
        );
    const label = deleted ? "Bring back" : "Delete";
    return put(row, about, button(label, toggle, { "aria-label": `${label}: ${run.title}` }));
  }

  /** @param {{runs: ListedRun[], deleted: ListedRun[]}} found */
  function show({ runs, deleted }) {
    put(
      list,
      runs.map((run) => draw(run, el("div"), false)),
    );
    const rows = deleted.map((run) => draw(run, el("div"), true));
    put(bin, el("summary", {}, "Deleted runs"), el("div", { class: "saved" }, rows));
    bin.hidden = deleted.length === 0;
    box.hidden = runs.length + deleted.length === 0;
  }

  /** @param {unknown} error */
  function complain(error) {
    put(status, describe(error));
    box.hidden = false;
  }

  call("lessons").then(show, complain);
  return box;
}

/** @param {ListedRun} run */
function progress({ episodes, goal, points, ci95 }) {
  const done = episodes.toLocaleString("en");
  const rounds = episodes < goal ? `${done} of ${goal.toLocaleString("en")}` : done;
  return `${rounds} rounds · ${signed(points, 3)} ± ${ci95.toFixed(3)} a round`;
}
