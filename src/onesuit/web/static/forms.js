// Forms and their fields.

import { describe } from "./api.js";
import { el, put } from "./dom.js";
import { answersIn } from "./fields.js";
import { showPreparation } from "./preparation.js";

export function choice(name, label, choices, chosen) {
  if (!choices.some(([value]) => value === chosen)) choices = [...choices, [chosen, String(chosen)]];
  const options = choices.map(([value, words]) =>
    el("option", { value: JSON.stringify(value), selected: value === chosen }, words));
  return el("label", {}, label, el("select", { name }, options));
}

export function optionalNumber(name, label) {
  return el("label", {}, label, el("input", { name, pattern: "\\s*\\d{1,15}\\s*", inputmode: "numeric", autocomplete: "off" }));
}

export function agentChoice(name, label, home, chosen) {
  return choice(name, label, home.agent_choices.map(({ value, text }) => [value, text]), chosen);
}

// A form that begins something, and then goes to its screen, unless the user has left meanwhile.
export function beginningForm(fields, place, begin) {
  const whole = form(fields, "Begin", async (values, answers) => {
    const { name } = await begin(values, answers);
    if (whole.isConnected) location.hash = `${place}/${encodeURIComponent(name)}`;
  });
  return whole;
}

export function form(fields, label, submit) {
  const status = el("p", { class: "status", role: "alert" });
  const send = el("button", { class: "primary" }, label);
  async function onsubmit(event) {
    event.preventDefault();
    send.disabled = true;
    const stop = showPreparation(status);
    try {
      await submit(valuesOf(event.target), answersIn(event.target));
    } catch (error) {
      put(status, describe(error)).scrollIntoView({ block: "nearest" });
      send.disabled = false;
    }
    stop();
  }
  return el("form", { onsubmit }, fields, status, send);
}

export function valuesOf(element) {
  const read = (field) => {
    if (field.matches("select")) return JSON.parse(field.value);
    if (field.matches("textarea")) return field.value;
    return field.value.trim() ? Number(field.value) : null;
  };
  return Object.fromEntries([...element.querySelectorAll("[name]:not([data-answer])")].map((field) => [field.name, read(field)]));
}
