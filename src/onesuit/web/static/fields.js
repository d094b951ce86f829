// @ts-check
// The fields that the server describes, laid out as a form's contents.

import { el, put } from "./dom.js";

/** @typedef {import("./views.js").Field} Field */

/**
 * @param {Field[]} fields
 * @param {number} seats For the deal's picture, unless one of the fields asks for them.
 * @param {string} legend
 */
export function fieldsOf(fields, seats, legend) {
  const box = el("div", { class: "fields" });
  const order = fields.find((field) => field.choices[0]?.pictures.length);
  const picker = el("div", { class: "order" });
  /** @param {Field} field */
  const shown = (field) => (field === order ? picker : plainField(field));
  const rare = fields.filter((field) => field.rare).map(shown);
  put(
    box,
    fields.filter((field) => !field.rare).map(shown),
    rare.length > 0 && el("details", {}, el("summary", {}, "More rules"), rare),
  );
  if (order) {
    const draw = (/** @type {boolean} */ open) => {
      const answers = answersIn(box);
      const chosen = answers[order.name] ?? order.value;
      drawOrders(picker, order, chosen, Number(answers.seats ?? seats), legend, open);
    };
    box.addEventListener("change", () => draw(false));
    draw(fields[0] === order);
  }
  return box;
}

/**
 * @param {ParentNode} form
 * @returns {Record<string, string>} Each field's value, as it was typed.
 */
export function answersIn(form) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const inputs = form.querySelectorAll("[data-answer]:not([type=radio]), [data-answer]:checked");
  return Object.fromEntries([...inputs].map((input) => [input.name, input.value]));
}

/** @param {Field} field */
function plainField({ name, label, value, choices }) {
  const options = choices.map((choice) =>
    el("option", { value: choice.value, selected: choice.value === value }, choice.text),
  );
  const input = options.length
    ? el("select", { name, "data-answer": true }, options)
    : el("input", { name, value, "data-answer": true, autocomplete: "off" });
  return el("label", {}, label, input);
}

/**
 * @param {HTMLElement} picker
 * @param {Field} field
 * @param {string} chosen
 * @param {number} seats
 * @param {string} legend
 * @param {boolean} open Whether every order is listed.
 */
function drawOrders(picker, { name, label, choices }, chosen, seats, legend, open) {
  /** @param {import("./views.js").Choice} choice */
  const radio = ({ value, text, pictures }) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name, value, "data-answer": true, checked: value === chosen }),
      picture(pictures[seats - 1] ?? ""),
      el("small", {}, text),
    );
  const others = choices.filter((choice) => choice.value !== chosen).map(radio);
  const focused = picker.contains(document.activeElement);
  put(
    picker,
    el("p", {}, label),
    choices.filter((choice) => choice.value === chosen).map(radio),
    el("small", {}, legend),
    el("details", { open }, el("summary", {}, "Another order"), others),
  );
  if (focused) picker.querySelector("input")?.focus();
}

/** @param {string} steps Such as "1 2 U 1 2 #". */
function picture(steps) {
  /** @type {Record<string, string>} */
  const kinds = { U: "up", "#": "hole" };
  const cards = steps.split(" ").map((step) => el("b", { class: kinds[step] }, step));
  return el("span", { class: "picture" }, cards);
}
