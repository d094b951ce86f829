// @ts-check
// The Learn screen: a learner trains a stretch at a time, for as long as the page keeps asking.

import { call, describe, pause } from "./api.js";
import { button, el, put, signed } from "./dom.js";
import { lessonForm } from "./learn-form.js";
import { curves, grids, scene } from "./learn-views.js";

/** @typedef {import("./learn-views.js").Lesson} Lesson */

const FRAME = 140; // Milliseconds. Faster, and the early learning could not be followed.

/**
 * @param {HTMLElement} screen
 * @param {string | undefined} name Of a run. Without one, the screen asks for the choices.
 * @param {AbortSignal} signal
 */
export async function showLearn(screen, name, signal) {
  const bar = el(
    "header",
    { class: "bar" },
    el("h1", {}, "Learn"),
    el("a", { href: "#home" }, "Home"),
  );
  const content = name
    ? watch(await call(`lessons/${name}`), signal)
    : el("div", { class: "learn setting-up" }, lessonForm(await call("lessons")));
  if (!signal.aborted) put(screen, bar, content);
}

/**
 * @param {Lesson} lesson
 * @param {AbortSignal} signal
 */
function watch(lesson, signal) {
  const path = `lessons/${lesson.name}`;
  /** @type {import("./learn-views.js").Level[]} */
  let levels = [];
  let running = false;
  let shown = 0; // The hand's scene that is on show.
  let requests = Promise.resolve();

  const status = el("p", { class: "status", role: "alert" });
  const figures = el("dl");
  const progress = el("progress", { max: lesson.goal, "aria-label": "Episodes done" });
  const start = button("", () => run(!running), { class: "primary" });
  const oneHand = button("", nextScene);
  const hand = el("section", { class: "scene", "aria-live": "polite" });
  const plots = el("div");
  const policy = el("div", { class: "grids" });

  /** @param {() => Promise<unknown>} job One request at a time. A failure pauses the run. */
  function inTurn(job) {
    requests = requests.then(job).then(
      () => void put(status),
      (error) => {
        running = false;
        put(status, describe(error));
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
    hand.scrollIntoView({ block: "nearest" });
  }

  const play = () =>
    inTurn(async () => {
      location.hash = `play/${encodeURIComponent((await call(`${path}/practice`, {})).name)}`;
    });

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
      wins: `${(100 * (run.wins.at(-1) ?? 0)).toFixed(1)}%`,
      "points a round": `${signed(run.points.at(-1), 3)} ± ${run.ci95.toFixed(3)}`,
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
    put(policy, grids(lesson, moment?.cell ?? []));
  }

  draw();
  put(status, "Measuring random, basic and exact. The first time, that compiles for a minute.");
  inTurn(async () => {
    levels = (await call(`${path}/baselines`)).levels;
  });
  keepTraining();
  return el(
    "div",
    { class: "learn" },
    el(
      "div",
      { class: "controls" },
      figures,
      progress,
      el("div", { class: "row" }, start, oneHand),
      status,
    ),
    hand,
    el(
      "section",
      { class: "curves" },
      plots,
      el(
        "div",
        { class: "row more" },
        el("a", { href: "#learn" }, "New run"),
        el("a", { href: `/api/${path}/file`, download: true }, "Save CSV"),
        button("Play against it", play),
      ),
    ),
    el(
      "section",
      { class: "policy" },
      el("h2", {}, "What it does, on average over the unseen cards"),
      policy,
      el(
        "small",
        {},
        "Columns are the dealer's up-card. S stand, H hit, D double or else hit, Ds double or " +
          "else stand. A cell without colour has no values of its own, and borrows from others.",
      ),
    ),
  );
}
