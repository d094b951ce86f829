// @ts-check
// Home's list of saved games, rehearsals, practice games and orals.

import { call, describe } from "./api.js";
import { button, el, put, signed } from "./dom.js";
import { saveGame } from "./download.js";
import { unsentOf } from "./unsent.js";

/** @typedef {import("./views.js").SavedGame} SavedGame */

const TITLES = {
  games: "At the table",
  rehearsals: "Rehearsal",
  practices: "Against the AI",
  quizzes: "Mock oral",
};
const SCREENS = { games: "table", rehearsals: "table", practices: "play", quizzes: "quiz" };

/** @param {import("./views.js").Home} home */
export function savedGames(home) {
  const list = el("div", { class: "saved" });
  const status = el("p", { role: "alert" });
  const games = [...home.games, ...home.others].sort((a, b) => b.saved - a.saved);

  /** @type {(game: SavedGame, row: HTMLElement, deleted: boolean) => HTMLElement} */
  function draw(game, row, deleted) {
    const { category, name } = game;
    async function toggle() {
      try {
        await call("deletions", { category, name, deleted: !deleted });
        draw(game, row, !deleted).querySelector("button")?.focus();
        put(status);
      } catch (error) {
        put(status, describe(error));
      }
    }
    const save = () => saveGame(name).catch((error) => put(status, describe(error)));
    const href = `#${SCREENS[category]}/${encodeURIComponent(name)}`;
    const about = [
      el("b", {}, deleted ? "Deleted" : headline(game)),
      el("small", {}, details(game)),
      !deleted && unsentMark(name),
    ];
    const which = `${headline(game)}, ${details(game)}`;
    const label = deleted ? "Bring back" : "Delete";
    return put(
      row,
      el(deleted ? "p" : "a", { href: !deleted && href }, about),
      category === "games" &&
        !deleted &&
        button("Save file", save, { "aria-label": `Save file: ${which}` }),
      button(label, toggle, { "aria-label": `${label}: ${which}` }),
    );
  }

  put(
    list,
    games.map((game) => draw(game, el("div"), false)),
  );
  return games.length ? [el("h2", {}, "Saved games"), status, list] : [];
}

/** @param {string} name */
function unsentMark(name) {
  const { queue, held } = unsentOf(encodeURIComponent(name));
  const count = queue.length + held.length;
  const taps = count === 1 ? "1 tap is" : `${count} taps are`;
  return count > 0 && el("mark", {}, `${taps} not entered yet. Open it.`);
}

/** @param {SavedGame} game */
function headline({ category, played, rounds, opening }) {
  const unit = category === "quizzes" ? "question" : "round";
  const begun = played < rounds ? `${unit} ${played + 1} of ${rounds}` : "finished";
  return `${TITLES[category]}: ${opening ? begun : "not begun"}`;
}

/** @param {SavedGame} game */
function details({ category, seat, seats, score, opening, saved }) {
  const when = new Date(saved * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  if (category === "quizzes") return [opening, `${score} right`, when].join(" · ");
  const place = seat ? `Seat ${seat} of ${seats}, ${signed(score)}` : `Watching ${seats} agents`;
  return [place, opening && `began ${opening}`, when].filter(Boolean).join(" · ");
}
