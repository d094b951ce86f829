// What the live table and play both show: the header, the hands and the advice.

import { card, printed, spoken } from "./cards.js";
import { button, classes, el, put, signed } from "./dom.js";

export function drawStanding(element, table) {
  const doubt = table.scores_are_sure ? "" : "?";
  put(
    element,
    el("h1", {}, table.over ? "Game over" : `Round ${table.round} of ${table.rounds}`),
    table.gap !== null && table.seats.length > 1 && el("p", {}, `gap ${table.gap}${doubt} · grade `, el("b", {}, table.grade, doubt)),
  );
}

export function drawFelt(element, table, pointer) {
  const away = table.gap === null ? "not keyed" : "sits out";
  put(
    element,
    hand(table.dealer, table, pointer),
    el("div", { class: "seats" }, table.seats.map((seat) => hand(seat, table, pointer, away))),
  );
}

function hand(view, table, pointer, away) {
  const isSeat = Boolean(away);
  const part = (target, style, label, ...content) => {
    if (!target) return el("span", { class: style }, content);
    return button(content, () => pointer.point(target, view.score), { class: style, "aria-label": label, "aria-pressed": String(pointer.isOn(target)) });
  };
  const cards = [
    view.cards.map((face, slot) => part(view.targets[slot], classes("slot", { empty: face === "_" }),
      `${view.name}'s ${face === "_" ? "empty place" : spoken(face)}`, face !== "_" && card(face))),
    view.open.map((slot, at) => part(view.targets[view.cards.length + at], classes("slot empty", { extra: slot > 1 }), `${view.name}'s empty place ${slot + 1}`)),
    !isSeat && table.hole_is_down && el("span", { class: "slot" }, card("#")),
  ];
  const result = view.result === null ? "" : signed(view.result);
  const score = `${signed(view.score)}${view.flagged ? "?" : ""}`;
  return el(
    "div",
    {
      class: classes(isSeat ? "hand seat" : "hand dealer", { due: view.due && !table.over, mine: view.mine }),
      role: "group",
      "aria-label": view.name,
    },
    part(view.seat_target, "name", null, view.name, view.mine && view.name !== "You" && el("small", {}, " me")),
    el("div", { class: "cards" }, view.out && !view.cards.length ? el("i", {}, away) : cards),
    el("span", { class: "total" }, view.total, view.doubled && el("b", {}, " ×2")),
    isSeat && part(view.score_target, "points", `${view.name}'s score, ${score}${view.flagged ? ", which lacks a hand" : ""}`,
      result && el("small", { title: "last round" }, result), el("b", { class: "score" }, score)),
  );
}

export function adviceCard(advice, whyButton, nextKey, guessLink) {
  const { action, agent, exact, note } = advice;
  const values = Object.entries(advice.ev).map(([name, value]) =>
    el("div", { class: name === action && "chosen" }, el("dt", {}, name), el("dd", {}, signed(value, 3))));
  const whose = ["exact", "grade"].includes(agent) ? "" : "The values are the solver's. ";
  return el(
    "div",
    { class: `advice ${action}` },
    el("strong", { class: "action" }, action.toUpperCase()),
    el("small", {}, nextKey),
    whyButton,
    el("dl", {}, values),
    el("p", { class: "hole" }, exact ? "" : "Estimate. ", whose, holeText(advice.hole)),
    note && el("p", { class: "note" }, note, guessLink),
  );
}

function holeText(odds) {
  const likeliest = Object.entries(odds).sort((a, b) => b[1] - a[1]);
  if (!likeliest.length) return "The dealer has no hole card yet.";
  if (likeliest.length === 1) return `The hole card is ${printed(likeliest[0][0])}, by counting.`;
  const shown = likeliest.slice(0, 4).map(([face, chance]) => `${printed(face)}: ${Math.round(chance * 100)}%`);
  return `Hole card  ${shown.join(" · ")}${likeliest.length > 4 ? " …" : ""}`;
}

export function finalText(table) {
  if (table.seats.length === 1) return `The game ends on ${signed(table.seats[0].score)}${table.scores_are_sure ? "" : "?"}`;
  if (table.gap !== null && !table.scores_are_sure) return `Perhaps grade ${table.grade}: some scores lack a hand`;
  if (table.gap !== null) return `Grade ${table.grade}, ${table.gap ? `${table.gap} behind the best` : "with the best score"}`;
  const best = table.seats.filter((seat) => !seat.out).sort((a, b) => b.score - a.score)[0];
  return `${best.name} ends on ${signed(best.score)}`;
}
