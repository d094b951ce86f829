// @ts-check
// Where each game's outbox is written. It has two copies, and the later one counts.
//
// localStorage is written at once, and works when Safari has lost its database. But it reaches the
// disk seconds late, so after the whole browser is killed it may hold an old outbox.

import { pause } from "./api.js";
import { Database, entries } from "./database.js";
import { keep, recall } from "./kept.js";

/** @typedef {import("./views.js").Unsent} Unsent */

const VERSION = 2;
const PATIENCE = 10_000; // Milliseconds. A database that never answers must not stop the page.

const database = new Database(`onesuit outbox ${new URL(".", location.href).pathname}`, ["games"]);
/** @type {Map<string, string>} What this tab wrote last, or found in the database. */
const known = new Map();

/**
 * @param {string} game
 * @returns {Unsent & {written: number}}
 */
export function unsentOf(game) {
  const [shared, mine] = [recall(`outbox ${game}`), known.get(game)].map((text) => ({
    ...{ written: 0, unstored: [], queue: [], held: [] },
    ...JSON.parse(text ?? "{}"),
  }));
  /** @type {Unsent & {written: number}} */
  const { written, unstored, queue, held } = mine.written > shared.written ? mine : shared;
  // Version 1 marked some keys so.
  for (const change of [...queue.map((item) => item.change), ...held]) delete change.blind;
  return { written, unstored, queue, held };
}

/**
 * An empty outbox is written too, so that an old one cannot pass for the latest.
 * @param {string} game
 * @param {Unsent} unsent
 * @returns {Promise<boolean>} Whether it is safe.
 */
export async function writeUnsent(game, { unstored, queue, held }) {
  const written = Math.max(Date.now(), unsentOf(game).written + 1);
  const text = JSON.stringify({ version: VERSION, written, unstored, queue, held });
  known.set(game, text);
  const isKept = keep(`outbox ${game}`, text);
  return database
    .transact("readwrite", async ({ games }) => Boolean(games.put(text, game)))
    .catch(() => isKept);
}

/** The page calls this before it shows anything. */
export async function readOutboxes() {
  const reading = database.transact("readonly", ({ games }) => entries(games));
  const found = await Promise.race([reading.catch(() => []), pause(PATIENCE)]);
  for (const [game, text] of found ?? []) known.set(game, text);
}

/** Whether every outbox would outlive a reload, even with the database lost. */
export function secureOutboxes() {
  return [...known.keys()].every((game) =>
    keep(`outbox ${game}`, JSON.stringify({ version: VERSION, ...unsentOf(game) })),
  );
}
