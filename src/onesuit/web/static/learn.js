// @ts-check
// The Learn screen: a learner trains a stretch at a time, for as long as the page keeps asking.

import { call, describe, pause, Refused } from "./api.js";
import { button, el, put } from "./dom.js";
import { saveFile } from "./download.js";
import { comparison, comparisonChoice, pointsOf, winsOf } from "./learn-compare.js";
import { lessonForm } from "./learn-form.js";
import { savedRuns } from "./learn-runs.js";
import { curves, grids, scene } from "./learn-views.js";

/** @typedef {import("./learn-views.js").Lesson} Lesson */

const FRAME = 140; // Milliseconds. Faster, and the early learning could not be followed.

/**
 * @param {HTMLElement} screen
 * @param {string | undefined} name Of a run. Without one, the screen asks for the choices.
 * @param {AbortSignal} signal
 */
export async function showLearn(screen, name, signal) {
  const heading = el("h1", { class: "run-title" }, "Learn");
  const bar = el("header", { class: "bar" }, heading, el("a", { href: "#home" }, "Home"));
  const offered = await call("lessons");
  if (signal.aborted) return;
  if (!name) {
    put(screen, bar, el("div", { class: "learn setting-up" }, lessonForm(offered), savedRuns()));
    return;
  }
  put(screen, bar, el("p", { class: "learn", role: "status" }, "Opening the run…"));
  const lesson = await call(`lessons/${name}`);
  put(heading, `Learn: ${lesson.run.title}`);
  if (!signal.aborted) put(screen, bar, watch(lesson, offered.runs, signal));
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(`/api/${path}`);
  if (!response.ok) throw new Refused((await response.json()).error, response.status);
  const name = response.headers.get("Content-Disposition")?.split('"')[1];
  saveFile(await response.blob(), name);
}

/**
 * @param {Lesson} lesson
 * @param {import("./learn-runs.js").ListedRun[]} runs
 * @param {AbortSignal} signal
 */
function watch(lesson, runs, signal) {
  const path = `lessons/${encodeURIComponent(lesson.name)}`;
  /** @type {import("./learn-views.js").Level[]} */
  let levels = [];
  let running = false;
  let shown = 0; // The hand's scene that is on show.
  let requests = Promise.resolve();

  const status = el("p", { class: "status", role: "alert" });
  const unsaved = el("p", { class: "status", role: "alert" });
  const figures = el("dl");
  const progress = el("progress", { max: lesson.goal, "aria-label": "Episodes done" });
  const start = button("", () => run(!running), { class: "primary" });
  const oneHand = button("", nextScene);
  const hand = el("section", { class: "scene", "aria-live": "polite" });
  const plots = el("div");
  const policy = el("div", { class: "grids" });
  const compared = el("div");
  const saveButton = button("Save CSV", save);
  const playButtons = [
    button("Watch it play", () => play(true)),
    button("Play against it", () => play(false)),
  ];

  /**
   * One request at a time. A failure pauses the run.
   * @param {() => Promise<unknown>} job
   * @param {string} failure What to say before the cause.
   */
  function inTurn(job, failure = "") {
    requests = requests.then(job).then(
      () => void put(status),
      (error) => {
        running = false;
        put(status, failure, describe(error));
      },
    );
    return requests.then(draw);
  }

  /** @param {"stretch" | "hand"} kind */
  async function step(kind) {
    lesson = await call(`${path}/steps`, { kind, at: lesson.episodes });
    shown = 0;
  }

  /** @param {boolean} on */
  function run(on) {
    running = on && lesson.episodes < lesson.goal;
    draw();
  }

  async function keepTraining() {
    while (!signal.aborted) {
      await Promise.all([pause(FRAME), running && inTurn(async () => running && step("stretch"))]);
    }
  }

  async function nextScene() {
    running = false;
    await inTurn(async () => (shown + 1 < lesson.hand.length ? shown++ : step("hand")));
    whole.scrollIntoView({ block: "start" });
  }

  async function save() {
    saveButton.disabled = true;
    await inTurn(() => download(`${path}/file`), "The CSV was not saved. ");
    saveButton.disabled = false;
  }

  /**
   * Begin a game with it. The buttons then stay off, as the next screen takes a moment to come.
   * @param {boolean} onlyWatch
   */
  async function play(onlyWatch) {
    for (const each of playButtons) each.disabled = true;
    running = false;
    let made = false;
    await inTurn(async () => {
      const game = await call(`${path}/practice?watch=${onlyWatch}`, {});
      made = true;
      if (!signal.aborted) location.hash = `play/${encodeURIComponent(game.name)}`;
    });
    for (const each of playButtons) each.disabled = made;
  }

  /** @param {string | null} other */
  function compareWith(other) {
    inTurn(async () => {
      lesson = await call(`${path}/comparison`, { other });
    });
  }

  function draw() {
    const { episodes, goal, epsilon, run } = lesson;
    const done = episodes >= goal;
    running &&= !done;
    start.textContent = running ? "Pause" : done ? "Finished" : episodes ? "Go on" : "Start";
    start.disabled = done;
    oneHand.textContent = shown + 1 < lesson.hand.length ? "Next" : "One hand";
    progress.value = episodes;
    const numbers = {
      episodes: episodes.toLocaleString("en"),
      ε: epsilon.toFixed(2),
      wins: winsOf(run),
      "points a round": pointsOf(run),
    };
    put(
      figures,
      Object.entries(numbers).map(([term, text]) =>
        el("div", {}, el("dt", {}, term), el("dd", {}, text)),
      ),
    );
    const moment = lesson.hand[shown];
    hand.hidden = !moment;
    put(hand, moment && scene(moment, `${shown + 1} of ${lesson.hand.length}`));
    put(plots, curves(lesson, levels));
    put(policy, grids(moment?.grid ?? lesson.grid, lesson.up_cards, moment?.cell ?? []));
    put(compared, comparison(run, lesson.before));
    put(unsaved, lesson.unsaved && `NOT SAVED. ${lesson.unsaved}`);
  }

  draw();
  put(status, "Measuring random, basic and exact. The first time, that takes a minute.");
  inTurn(async () => {
    levels = (await call(`${path}/baselines`)).levels;
  });
  keepTraining();
  const others = runs.filter((each) => each.name !== lesson.name);
  const legend =
    "What it does, on average over the unseen cards. Columns are the dealer's up-card. S stand, " +
    "H hit, D double or else hit, Ds double or else stand. A cell without colour has no values " +
    "of its own, and borrows from others.";
  const whole = el(
    "div",
    { class: "learn" },
    el(
      "div",
      { class: "controls" },
      figures,
      progress,
      el("div", { class: "row" }, start, oneHand),
      status,
      unsaved,
    ),
    el(
      "section",
      { class: "policy", "aria-label": "The policy" },
      policy,
      hand,
      el("small", {}, legend),
    ),
    el(
      "section",
      { class: "curves" },
      plots,
      comparisonChoice(others, lesson.compared_with, compareWith),
      compared,
      el(
        "div",
        { class: "row more" },
        el("a", { href: "#learn" }, "New run"),
        saveButton,
        playButtons,
      ),
    ),
  );
  return whole;
}
