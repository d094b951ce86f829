// @ts-check
// The Learn screen's pictures: the curves, the grids, and one moment of a hand.

import { card, printed } from "./cards.js";
import { classes, el, signed, svg } from "./dom.js";

/**
 * @typedef {{title: string, settings: string, table: string, episodes: number[], points: number[],
 *   wins: number[], ci95: number, exploring: {episodes: number, wins: number}[]}} Run
 * @typedef {{action: string, value: number, taken: boolean}} ActionValue
 * @typedef {{title: string, dealer: string[], mine: string[], lines: string[], cell: string[],
 *   values: ActionValue[], grid: GridRow[]}} Scene
 * @typedef {{hand: string, marks: string[], met: boolean[]}} GridRow
 * @typedef {{agent: string, points: number, wins: number}} Level
 * @typedef {{name: string, episodes: number, goal: number, epsilon: number, run: Run,
 *   before: Run | null, compared_with: string | null, up_cards: string[], grid: GridRow[],
 *   hand: Scene[], unsaved: string}} Lesson
 */

const [LEFT, RIGHT, TOP, BOTTOM] = [36, 262, 8, 104];
const LINE = 10; // The height of a label.
const POWERS = ["0", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M"];

/**
 * @param {Lesson} lesson
 * @param {Level[]} levels
 */
export function curves(lesson, levels) {
  return [
    el("h2", {}, "Points a round"),
    plot(lesson, levels, "points", (value) => signed(value, 2)),
    el("h2", {}, "Win rate"),
    plot(lesson, levels, "wins", (value) => `${Math.round(100 * value)}%`),
    el(
      "p",
      {},
      el(
        "small",
        {},
        "The thick lines are its play without exploring. The thin one is its win rate while it " +
          "explores. All are measured on rounds that it never trains on.",
      ),
    ),
  ];
}

/**
 * @param {Lesson} lesson
 * @param {Level[]} levels
 * @param {"points" | "wins"} measure
 * @param {(value: number) => string} written
 */
function plot({ run, before, goal }, levels, measure, written) {
  const exploring = measure === "wins" ? run.exploring : [];
  const values = [
    ...run[measure],
    ...exploring.map((point) => point.wins),
    ...(before?.[measure] ?? []),
    ...levels.map((level) => level[measure]),
  ];
  const [low, high] = [Math.min(...values) - 0.01, Math.max(...values) + 0.01];
  const powers = Math.log10(1 + Math.max(goal, ...(before?.episodes ?? [])));
  /** @param {number} episodes */
  const x = (episodes) => LEFT + (Math.log10(1 + episodes) / powers) * (RIGHT - LEFT);
  /** @param {number} value */
  const y = (value) => BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);
  /** @type {(left: number, top: number, anchor: string, text: string) => Element} */
  const label = (left, top, anchor, text) =>
    svg("text", { x: left, y: top + 3, "text-anchor": anchor }, text);
  /** @type {(curve: Run, kind: string) => Element} */
  const line = (curve, kind) =>
    svg("polyline", {
      class: kind,
      points: curve.episodes.map((n, at) => `${x(n)},${y(curve[measure][at])}`).join(" "),
    });

  let taken = -Infinity; // Levels that lie close together have their labels one below the other.
  const marks = [...levels]
    .sort((a, b) => b[measure] - a[measure])
    .map((level) => {
      const height = y(level[measure]);
      taken = Math.max(height, taken + LINE);
      return [
        svg("polyline", { class: "level", points: `${LEFT},${height} ${RIGHT},${height}` }),
        label(RIGHT + 4, taken, "start", `${level.agent} ${written(level[measure])}`),
      ];
    });
  const ticks = POWERS.slice(0, 1 + Math.floor(powers)).map((text, power) =>
    label(x(power && 10 ** power), BOTTOM + LINE, "middle", text),
  );
  const about = `${measure} as it trains: from ${written(run[measure][0])} to ${written(run[measure].at(-1) ?? 0)}`;
  return svg(
    "svg",
    { class: "plot", viewBox: "0 0 340 130", role: "img", "aria-label": about },
    svg("path", { class: "axis", d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` }),
    [low, high].map((value) => label(LEFT - 4, y(value), "end", written(value))),
    ticks,
    label((LEFT + RIGHT) / 2, BOTTOM + 2 * LINE + 1, "middle", "episodes"),
    marks,
    before && line(before, "before"),
    svg("polyline", {
      class: "exploring",
      points: exploring.map(({ episodes, wins }) => `${x(episodes)},${y(wins)}`).join(" "),
    }),
    line(run, "learner"),
  );
}

/**
 * @param {GridRow[]} grid
 * @param {string[]} up_cards
 * @param {string[]} cell The hand and the up-card to point at, if any.
 */
export function grids(grid, up_cards, cell) {
  /** @param {GridRow} row */
  const shown = ({ hand, marks, met }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, hand.split(" ")[1]),
      marks.map((mark, at) => {
        const here = cell[0] === hand && cell[1] === up_cards[at];
        return el("td", { class: classes(mark, { borrowed: !met[at], here }) }, mark);
      }),
    );
  return ["Hard", "Soft"].map((kind) =>
    el(
      "table",
      {},
      el("caption", {}, `${kind} hands`),
      el(
        "tr",
        {},
        ["me", ...up_cards].map((face) => el("th", { scope: "col" }, printed(face))),
      ),
      grid.filter((row) => row.hand.startsWith(kind.toLowerCase())).map(shown),
    ),
  );
}

/**
 * @param {Scene} moment
 * @param {string} place Such as "2 of 5".
 */
export function scene({ title, dealer, mine, lines, values }, place) {
  /** @param {ActionValue} choice */
  const worth = ({ action, value, taken }) =>
    el("li", { "aria-current": taken && "true" }, `Q(${action}) `, el("b", {}, signed(value, 3)));
  return [
    el(
      "header",
      {},
      el("h2", {}, title, el("small", {}, place)),
      el("div", { class: "held" }, el("span", {}, "Learner"), mine.map(card)),
      el("div", { class: "held" }, el("span", {}, "Dealer"), dealer.map(card)),
    ),
    values.length > 0 && el("ul", { class: "values" }, values.map(worth)),
    lines.map((line) => el("p", {}, line)),
  ];
}
