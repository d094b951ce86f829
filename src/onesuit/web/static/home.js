// The first screen, and the forms that begin a game, a rehearsal or a quiz.

import { call, host } from "./api.js";
import { card } from "./cards.js";
import { button, el, openDialog, put } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { agentChoice, choice, form, optionalNumber } from "./forms.js";
import { savedRuns } from "./learn-runs.js";
import { savedGames } from "./saved.js";
import { themeButton } from "./theme.js";

const RIVALS = ["exact", "basic", "grade", "dealer", "basic"];
const LEARN_ELSEWHERE = "Learn needs the laptop, as training needs a compiler. Run onesuit serve there. A learner that you download from it can be added here, under My files.";

export function showHome(screen, home) {
  const begin = (title, fields, path, place, shape = (values) => values) => () =>
    openDialog(title, form(fields(), "Begin", async (values, answers) => {
      location.hash = `${place}/${encodeURIComponent((await call(path, { ...shape(values), answers })).name)}`;
    }));
  const table = () => fieldsOf(home.fields, home.usual.seats, home.order_legend);
  const adviser = () => agentChoice("agent", "Who advises me?", home, home.usual.agent);
  const seed = () => optionalNumber("seed", "A seed, to replay the same shuffles (optional)");
  const rivals = () => RIVALS.map((usual, at) =>
    agentChoice(`rival${at}`, at < 4 ? `Agent ${at + 1}` : "Agent 5, if I only watch", home, at === 0 && /[.:/]/.test(home.usual.agent) ? home.usual.agent : usual));
  const withRivals = ({ rival0, rival1, rival2, rival3, rival4, ...rest }) =>
    ({ ...rest, agents: [rival0, rival1, rival2, rival3, rival4] });

  const choices = [
    ["New game at the table", "Key the real cards, and get advice",
      begin("The table", () => [table(), adviser()], "games", "table")],
    ["Play against the AI", "The program deals; hints on request",
      begin("Play against the AI", () => [
        choice("watch", "Do I play?", [[false, "I take a seat"], [true, "I only watch"]], false),
        table(),
        el("details", {}, el("summary", {}, "The agents, and the seed"), rivals(), seed()),
      ], "practices", "play", withRivals)],
    ["Rehearse", "Key cards at a dealer's pace",
      begin("Rehearse", () => [
        choice("pace", "The dealer's pace", [[2.5, "slow"], [1.5, "steady"], [0.9, "brisk"]], 1.5),
        choice("unknown_habits", "How does the dealer shuffle?", [[false, "as I set it below"], [true, "I find out as we go"]], false),
        table(), adviser(),
      ], "rehearsals", "table")],
    host.hasLearn
      ? ["Learn", "Watch an agent learn from nothing", () => { location.hash = "learn"; }]
      : ["Learn", "It needs the laptop", () => openDialog("Learn", el("p", {}, LEARN_ELSEWHERE))],
    ["Mock oral", "Questions on your own method",
      begin("Mock oral", () => [
        agentChoice("agent", "Which agent is mine?", home, home.usual.agent),
        choice("drill", "How long?", [[false, "three questions"], [true, "a drill: missed ones come back"]], false),
      ], "quizzes", "quiz")],
  ];
  const extra = host.onHome(home);
  put(screen, el(
    "div",
    { class: "home" },
    el("header", {}, el("div", { class: "fan", "aria-hidden": "true" }, [..."A7K"].map(card)),
      el("h1", {}, "onesuit"), el("p", {}, "Blackjack, with every card counted")),
    extra.above,
    el("div", { class: "list" },
      choices.map(([title, about, open]) => button([el("b", {}, title), el("small", {}, about)], open))),
    savedGames(home),
    host.hasLearn && savedRuns(async () => Object.assign(home, await call("home"))), // Runs are among its agents.
    extra.below,
    themeButton(),
  ));
}
