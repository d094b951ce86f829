// Explanations and reviews, in a dialog.

import { call, describe } from "./api.js";
import { el, openDialog, put, svg } from "./dom.js";

export async function showDocument(title, path) {
  const content = openDialog(title, el("p", { role: "status" }, "Working…"));
  try {
    const found = await call(path);
    put(content, el("p", { class: "lead" }, found.lead), found.history && plot(found), found.sections.map(section));
  } catch (error) {
    put(content, el("p", { role: "alert" }, describe(error)));
  }
}

function section({ title, paragraphs, table, closing }) {
  const [header, ...rows] = table;
  const paragraph = (text) => el("p", {}, text);
  return el(
    "section",
    {},
    title && el("h3", {}, title),
    paragraphs.map(paragraph),
    header && el(
      "table",
      {},
      el("tr", {}, header.map((name) => el("th", { scope: "col" }, name))),
      rows.map((row) => el("tr", {}, row.map((cell) => el("td", { class: cell.length < 10 && "short" }, cell)))),
    ),
    closing.map(paragraph),
  );
}

function plot({ history, seat, mine }) {
  const [low, high] = [Math.min(-1, ...history.flat()), Math.max(1, ...history.flat())];
  const last = history.length - 1;
  const x = (round) => 44 + (round / Math.max(1, last)) * 250;
  const y = (score) => 150 - ((score - low) / (high - low)) * 140;
  const label = (left, top, text, more = {}) => svg("text", { x: left, y: top + 4, "text-anchor": "middle", ...more }, text);
  const lines = history[0].map((_, at) => svg("polyline", {
    class: `line-${at + 1} ${at + 1 === seat ? "mine" : ""}`,
    points: history.map((scores, round) => `${x(round)},${y(scores[at])}`).join(" "),
  }));
  const ends = new Map(history[last].map((score) => [score, [...history[last].keys()].filter((at) => history[last][at] === score)]));
  return svg(
    "svg",
    { class: "plot", viewBox: "0 0 340 185", role: "img", "aria-label": "Each seat's score, round by round" },
    svg("path", { class: "axis", d: `M44 10V150H294M44 ${y(0)}H294` }),
    [low, 0, high].map((score) => label(32, y(score), String(score))),
    label(x(0), 160, "0"), label(x(last), 160, String(last)), label(170, 174, "rounds played"),
    label(10, 80, "score", { transform: "rotate(-90 10 84)" }),
    lines,
    [...ends].map(([score, ats]) =>
      label(298, y(score), ats.map((at) => (mine && at + 1 === seat ? "me" : at + 1)).join(","), { "text-anchor": "start" })),
  );
}
