// @ts-check
// The choices that begin a run on the Learn screen.

import { call } from "./api.js";
import { el } from "./dom.js";
import { beginningForm, choice } from "./forms.js";

/** @type {Record<string, string>} */
const STATES = {
  total: "hand and up-card",
  "hi-lo": "hand, up-card and running count",
  "true-count": "hand, up-card and true count",
  composition: "hand, dealer and each drawable card",
};
const LENGTHS = [1e3, 1e4, 1e5, 1e6, 1e7, 4e7];

const DRAFT = "learn-draft"; // Choices that were made in this tab, and not yet begun.

/** @typedef {Record<string, string | number | boolean | null>} Choices */

/**
 * It opens on the latest run's choices, so that one thing can be changed at a time.
 * @param {{algorithms: string[], features: string[], counts: string[], latest: Choices}} offered
 */
export function lessonForm({ algorithms, features, counts, latest }) {
  /** @type {Choices} */
  const chosen = { ...latest, ...JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}") };
  /** @type {(name: string, label: string, options: [unknown, string][]) => HTMLElement} */
  const ask = (name, label, options) => choice(name, label, options, chosen[name]);
  /** @type {(values: (string | number)[]) => [unknown, string][]} */
  const plain = (values) => values.map((value) => [value, value.toLocaleString("en")]);
  /** @type {(name: string, label: string) => HTMLElement} */
  const share = (name, label) =>
    el(
      "label",
      {},
      label,
      el("input", {
        name,
        type: "number",
        min: 0,
        max: 1,
        step: "any",
        placeholder: "usual",
        value: chosen[name],
      }),
    );

  const method = ask("algorithm", "The method", plain(algorithms));
  const state = ask(
    "features",
    "The state",
    features.map((name) => [name, STATES[name] ?? name]),
  );
  const count = ask("count", "The counting system", plain(counts));
  const fields = [
    el("p", {}, "It starts knowing nothing, and sees only the points that each round pays."),
    method,
    state,
    count,
    el(
      "div",
      { class: "shares" },
      share("alpha", "Step size α"),
      share("gamma", "Discount γ"),
      share("epsilon", "Exploring ε"),
      share("epsilon_decay", "ε's decay"),
    ),
    el(
      "small",
      {},
      "Left empty, α falls with each visit, γ is 1, and ε falls from 1. A given α is constant, " +
        "and a given ε is where its fall begins. Its decay is the share of the rounds over which " +
        "it falls, in a straight line.",
    ),
    ask("episodes", "Rounds to train on", plain(LENGTHS)),
    el(
      "details",
      {},
      el("summary", {}, "The table"),
      ask("suits", "The deck", [
        [1, "13 cards"],
        [4, "52 cards"],
      ]),
      ask("seats", "Seats", plain([1, 2, 3, 4, 5])),
      ask("seat", "The learner's seat", [[0, "any"], ...plain([1, 2, 3, 4, 5])]),
      ask("double", "Its actions", [
        [true, "stand, hit and double"],
        [false, "only stand and hit"],
      ]),
    ),
  ];
  const whole = beginningForm(fields, "learn", async (/** @type {Choices} */ values) => {
    const lesson = await call("lessons", values);
    sessionStorage.removeItem(DRAFT);
    return lesson;
  });
  function hideWhatDoesNotApply() {
    state.hidden = chosen.algorithm === "linear";
    count.hidden = state.hidden || !["hi-lo", "true-count"].includes(String(chosen.features));
  }
  /** @param {{target: HTMLInputElement}} event */
  function remember({ target }) {
    const isNumber = target.type === "number";
    chosen[target.name] = isNumber ? target.value : JSON.parse(target.value);
    sessionStorage.setItem(DRAFT, JSON.stringify(chosen));
    hideWhatDoesNotApply();
  }
  whole.addEventListener("change", remember);
  hideWhatDoesNotApply();
  return whole;
}
