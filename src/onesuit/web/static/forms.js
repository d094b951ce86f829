// Forms: their fields, and the questions about the table.

import { describe } from "./api.js";
import { el, put } from "./dom.js";

export function choice(name, label, choices, chosen) {
  if (!choices.some(([value]) => value === chosen)) choices = [...choices, [chosen, String(chosen)]];
  const options = choices.map(([value, words]) =>
    el("option", { value: JSON.stringify(value), selected: value === chosen }, words));
  return el("label", {}, label, el("select", { name }, options));
}

// Not type=number: some phones' number pads have no minus sign.
export function number(name, label, value, { optional = false, signed = false } = {}) {
  const pattern = signed ? "\\s*[+−\\-]?\\d+\\s*" : "\\s*\\d+\\s*";
  const inputmode = signed ? "text" : "numeric";
  return el("label", {}, label, el("input", { name, value: value ?? "", pattern, inputmode, required: !optional, autocomplete: "off" }));
}

export function agentChoice(name, label, home, chosen) {
  return choice(name, label, home.agents.map((agent) => [agent, agent]), chosen);
}

export function tableFields(home, settings) {
  const ask = (name) => choice(name, ...home.questions[name], settings[name]);
  return [
    ["seats", "seat", "suits", "reshuffle"].map(ask),
    el(
      "details",
      {},
      el("summary", {}, "More to ask the dealer"),
      ["deal", "hit_soft_17"].map(ask),
      number("cut", `${home.cut_question} 0 is never.`, settings.cut),
      number("rounds", "How many rounds?", settings.rounds),
    ),
  ];
}

export function form(fields, label, submit) {
  const status = el("p", { class: "status", role: "alert" });
  const send = el("button", { class: "primary" }, label);
  async function onsubmit(event) {
    event.preventDefault();
    send.disabled = true;
    const slow = setTimeout(() => put(status, "Preparing. The first run compiles, for up to a minute."), 700);
    try {
      await submit(valuesOf(event.target));
    } catch (error) {
      put(status, describe(error));
    }
    clearTimeout(slow);
    send.disabled = false;
  }
  return el("form", { onsubmit }, fields, status, send);
}

function valuesOf(element) {
  const read = (field) => {
    if (field.matches("select")) return JSON.parse(field.value);
    if (field.matches("textarea")) return field.value;
    return field.value.trim() ? Number(field.value.replace("−", "-")) : null;
  };
  return Object.fromEntries([...element.querySelectorAll("[name]")].map((field) => [field.name, read(field)]));
}
