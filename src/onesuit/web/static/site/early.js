// @ts-check
// What the site can do before Python answers: show a game's keypad, and save its file.
// Keys then wait in the outbox, as they do when the laptop is out of reach.

import { entries, result } from "../database.js";
import { BUILD } from "./build.js";
import { store } from "./store.js";

/**
 * The game's last screen, if one is stored.
 * @param {string} name
 */
export async function earlyView(name) {
  const text = await store.transact("readonly", ({ views }) => result(views.get(name)));
  if (!text) return undefined;
  const { build, view } = JSON.parse(text);
  // Another version's screen may have another shape, so only the keypad shows.
  document.documentElement.toggleAttribute("data-keypad-only", build !== BUILD.name);
  if (build === BUILD.name) return view;
  const anyKey = { prompt: "Key on, in the order of the table", can_stand: true, can_double: true };
  const table = { ...BUILD.blank.table, ...anyKey };
  return { ...BUILD.blank, name, revision: view.revision, table, ahead: [], tip: "" };
}

/** The game that the address names. */
export function shownGame() {
  const [place, name] = location.hash.split("/");
  return place === "#table" && name ? decodeURIComponent(name) : undefined;
}

/** The game at the table that was changed last. */
export async function latestGame() {
  const all = await store.transact("readonly", ({ stamps }) => entries(stamps)).catch(() => []);
  const games = [...all].filter(([path]) => /^games\/[^/]+\.txt$/.test(path));
  games.sort(([, one], [, other]) => other.modified - one.modified);
  return games[0]?.[0].replace("games/", "");
}

/**
 * A game's file, straight from the store.
 * @param {string} name
 */
export async function storedText(name) {
  const file = await store.transact("readonly", ({ files }) => result(files.get(`games/${name}`)));
  if (!file) throw new Error("That game is not stored here.");
  return new TextDecoder().decode(file);
}
