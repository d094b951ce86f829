// The keys of the live table. They are built once, so that a tap is never lost to a redraw.

import { printed, RANKS, spoken } from "./cards.js";
import { button, el } from "./dom.js";

const DOUBLE_TAP = 250; // Milliseconds. Both taps go in, and the table says so.
const LABELS = { "?": "?", undo: "Undo", s: "Stand", d: "Double", h: "Hit", shuffle: "Shuffle", next: "Next", burn: "Burn" };
const HINTS = { T: "J Q K", "?": "missed", next: "ends it" };
const SPOKEN = { "?": "? A card that I missed", shuffle: "Shuffle: the dealer shuffled early", next: "Next: the round ended early" };
const LAYOUT = [...RANKS.slice(0, 5), "next", ...RANKS.slice(5), "?", "s", "d", "shuffle", "undo"];

export const KEYBOARD = new Map();

export const tokenLabel = (token) => (Object.hasOwn(LABELS, token) ? LABELS[token] : printed(token.replace(/^burn=/, "Burn ")));

export function keypad(press, onDoubleTap) {
  let last = {};
  const tap = (token) => (event) => {
    const twice = last.token === token && event.timeStamp - last.time < DOUBLE_TAP;
    last = { token, time: event.timeStamp, count: twice ? last.count + 1 : 1 };
    press(token);
    if (twice && token !== "undo") onDoubleTap(token, last.count);
  };
  const keys = LAYOUT.map((token) => button(
    [el("span", {}, tokenLabel(token)), HINTS[token] && el("i", {}, HINTS[token]), RANKS.includes(token) && el("small", {})],
    tap(token),
    { "data-key": token, class: RANKS.includes(token) ? "rank" : "other", "aria-label": SPOKEN[token] },
  ));
  return el("div", { class: "keypad", role: "group", "aria-label": "Keys" }, keys);
}

// `acts` tells which keys do anything now. Away from the live turn, its count says nothing of a key.
export function updateKeypad(pad, table, acts, live) {
  for (const each of pad.children) each.disabled = !acts(each.dataset.key);
  const key = (token) => pad.querySelector(`[data-key="${token}"]`);
  for (const rank of RANKS) {
    const possible = !live || table.possible.includes(rank);
    const count = live && table.counted ? `, ${table.unseen[rank]} unseen` : "";
    key(rank).classList.toggle("dim", !possible);
    key(rank).lastChild.textContent = count ? `×${table.unseen[rank]}` : "";
    key(rank).setAttribute("aria-label", `${spoken(rank)}${rank === "T" ? ", jack, queen or king" : ""}${count}${possible ? "" : ", impossible"}`);
  }
  key("s").classList.toggle("dim", live && !table.can_stand);
  key("d").classList.toggle("dim", live && !table.can_double);
}
