// What the live table and play both show: the header, the hands and the advice.

import { card, printed } from "./cards.js";
import { classes, el, put, signed } from "./dom.js";

export function drawStanding(element, table) {
  put(
    element,
    el("h1", {}, table.over ? "Game over" : `Round ${table.round} of ${table.rounds}`),
    table.gap !== null && el("p", {}, `gap ${table.gap} · grade `, el("b", {}, table.grade)),
  );
}

export function drawFelt(element, table) {
  const hole = table.hole_is_down ? ["#"] : [];
  const away = table.gap === null ? "not keyed" : "sits out";
  put(
    element,
    hand({ ...table.dealer, cards: [...table.dealer.cards, ...hole] }, table.over),
    el("div", { class: "seats" }, table.seats.map((seat) => hand(seat, table.over, away))),
  );
}

function hand(view, over, away) {
  const isSeat = Boolean(away);
  const cards = view.cards.map((face) => el("span", {}, card(face)));
  const result = view.result === null ? "" : signed(view.result);
  return el(
    "div",
    {
      class: classes(isSeat ? "hand seat" : "hand dealer", { due: view.due && !over, mine: view.mine }),
      role: "group",
      "aria-label": view.name,
    },
    el("span", { class: "name" }, view.name, view.mine && view.name !== "You" && el("small", {}, "me")),
    el("div", { class: "cards" }, view.out ? el("i", {}, away) : cards),
    el("span", { class: "total" }, view.total, view.doubled && el("b", {}, " ×2")),
    isSeat && el(
      "span",
      { class: "points" },
      result && el("small", { title: "last round" }, result),
      el("b", { class: "score", title: view.flagged ? "A hand scored 0 for want of its cards" : "score" },
        signed(view.score), view.flagged && "?"),
    ),
  );
}

// `advice` is null while the chart stands in for it.
export function adviceCard(action, advice, note, whyButton) {
  const values = Object.entries(advice?.ev ?? {}).map(([name, value]) =>
    el("div", { class: name === action && "chosen" }, el("dt", {}, name), el("dd", {}, signed(value, 3))));
  return el(
    "div",
    { class: `advice ${action}` },
    el("strong", { class: "action" }, action.toUpperCase()),
    whyButton,
    advice && el("dl", {}, values),
    advice && el("p", { class: "hole" }, advice.exact ? "" : "Estimate. ", holeText(advice.hole)),
    note && el("p", { class: "note" }, note),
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
  if (table.gap !== null) return `Grade ${table.grade}, ${table.gap ? `${table.gap} behind the best` : "with the best score"}`;
  const best = table.seats.filter((seat) => !seat.out).sort((a, b) => b.score - a.score)[0];
  return `${best.name} ends on ${signed(best.score)}`;
}
