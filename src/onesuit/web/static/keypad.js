// The keys of the live table. They are built once, so that a tap is never lost to a redraw.

import { printed, RANKS, spoken } from "./cards.js";
import { button, el, lastShift } from "./dom.js";

const DOUBLE_TAP = 180; // Milliseconds. Nobody keys two cards on purpose this fast.
const LABELS = { "?": "?", undo: "Undo", s: "Stand", d: "Double", shuffle: "Shuffle", next: "Next" };
const SPOKEN = { "?": "? A card that I missed", shuffle: "Shuffle: the dealer shuffled early", next: "Next: the round ended early" };
const LAYOUT = [...RANKS.slice(0, 5), "?", ...RANKS.slice(5), "undo", "s", "d", "shuffle", "next"];

export const KEYBOARD = new Map([
  ...[..."A23456789TJQK?"].map((face) => [face.toLowerCase(), face]),
  ...Object.entries({ 0: "T", s: "s", d: "d", h: "h", x: "shuffle", n: "next", b: "burn", u: "undo", backspace: "undo", y: "redo" }),
]);

export const tokenLabel = (token) => (Object.hasOwn(LABELS, token) ? LABELS[token] : printed(token));

export function keypad(press, onDoubleTap = () => {}) {
  let last = {};
  const tap = (token) => (event) => {
    const twice = event.timeStamp - Math.max(lastShift, last.token === token ? last.time : 0) < DOUBLE_TAP;
    last = { token, time: event.timeStamp };
    if (twice && (event.detail > 1 || event.pointerType === "touch")) onDoubleTap(token);
    else press(token);
  };
  const keys = LAYOUT.map((token) => button(
    [el("span", {}, tokenLabel(token)), RANKS.includes(token) && el("small", {})],
    tap(token),
    { "data-key": token, class: RANKS.includes(token) ? "rank" : "other", "aria-label": SPOKEN[token] },
  ));
  return el("div", { class: "keypad", role: "group", "aria-label": "Keys" }, keys);
}

export function updateKeypad(pad, table) {
  const key = (token) => pad.querySelector(`[data-key="${token}"]`);
  for (const rank of RANKS) {
    const possible = table.possible.includes(rank);
    const count = table.counted ? `, ${table.unseen[rank]} unseen` : "";
    key(rank).classList.toggle("dim", !possible);
    key(rank).lastChild.textContent = table.counted ? `×${table.unseen[rank]}` : "";
    key(rank).setAttribute("aria-label", `${spoken(rank)}${count}${possible ? "" : ", impossible"}`);
  }
  key("s").classList.toggle("dim", !table.can_stand);
  key("d").classList.toggle("dim", !table.can_double);
}
