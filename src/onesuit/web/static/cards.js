// Card faces. Small cards show a large index; larger ones show their pips (see table.css).

import { svg } from "./dom.js";

const SPADE = "M0-10C3-5 9-2 9 3a4.4 4.4 0 0 1-8 2.5C1.2 8 2 9 3.5 10h-7C-2 9-1.2 8-1 5.5A4.4 4.4 0 0 1-9 3C-9-2-3-5 0-10Z";
const CROWN = "M20 36l-2-13 7 6 5-9 5 9 7-6-2 13Z";
// For each rank, the heights of the pips in the two side columns, and in the middle one.
const PIPS = {
  2: [[], [18, 66]], 3: [[], [18, 42, 66]], 4: [[18, 66], []], 5: [[18, 66], [42]],
  6: [[18, 42, 66], []], 7: [[18, 42, 66], [30]], 8: [[18, 42, 66], [30, 54]],
  9: [[18, 34, 50, 66], [42]], T: [[18, 34, 50, 66], [26, 58]],
};
const SPOKEN = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king", "?": "missed card", "#": "face-down card" };

export const RANKS = [..."A23456789T"];
export const printed = (face) => (face === "T" ? "10" : face);
export const spoken = (face) => SPOKEN[face] ?? face;

const pip = (x, y, scale, turned = y > 42) =>
  svg("path", { d: SPADE, transform: `translate(${x} ${y}) scale(${scale} ${turned ? -scale : scale})` });
const text = (x, y, size, content) =>
  svg("text", { x, y, "font-size": size, "text-anchor": "middle" }, content);

function centre(face) {
  if (face === "A") return pip(30, 42, 1.4);
  if (face in PIPS) {
    const [sides, middle] = PIPS[face];
    return [sides.map((y) => [pip(21, y, 0.55), pip(39, y, 0.55)]), middle.map((y) => pip(30, y, 0.55))];
  }
  return [svg("rect", { class: "court", x: 14, y: 13, width: 32, height: 58, rx: 2 }),
    svg("path", { class: "crown", d: CROWN }), text(30, 61, 24, face)];
}

function front(face) {
  if (face === "?") return text(30, 58, 46, "?");
  const corner = (turn) => svg("g", { transform: turn }, text(8, 14, face === "T" ? 10 : 12, printed(face)), pip(8, 21, 0.35));
  return [
    svg("g", { class: "full" }, corner(""), corner("rotate(180 30 42)"), centre(face)),
    svg("g", { class: "compact" }, text(29, 45, face === "T" ? 38 : 44, printed(face)), pip(30, 65, 1.15, false)),
  ];
}

function back() {
  return [svg("rect", { class: "back", x: 5, y: 5, width: 50, height: 74, rx: 3 }),
    svg("path", { class: "emblem", d: "M30 16l17 26-17 26-17-26Zm0 12l9 14-9 14-9-14Z" })];
}

export function card(face) {
  return svg(
    "svg",
    { class: "card", viewBox: "0 0 60 84", role: "img", "aria-label": spoken(face) },
    svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 59, height: 83, rx: 6 }),
    face === "#" ? back() : front(face),
  );
}
