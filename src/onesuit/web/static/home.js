// The first screen, and the forms that begin a game, a rehearsal or a quiz.

import { call, host } from "./api.js";
import { card } from "./cards.js";
import { button, el, openDialog, put } from "./dom.js";
import { answersIn, fieldsOf } from "./fields.js";
import { agentChoice, beginningForm, choice, optionalNumber, valuesOf } from "./forms.js";
import { savedRuns } from "./learn-runs.js";
import { savedGames } from "./saved.js";
import { themeButton } from "./theme.js";

const RIVALS = ["exact", "basic", "grade", "dealer", "basic"];
const LEARN_ELSEWHERE = "Learn needs the laptop, as training needs a compiler. Run onesuit serve there. A learner that you download from it can be added here, under My files.";

export function showHome(screen, home) {
  const begin = (title, fields, path, place) => () =>
    openDialog(title, beginningForm(fields(), place, (values, answers) => call(path, { ...values, answers })));
  const table = () => fieldsOf(home.fields, home.usual.seats, home.order_legend);
  const adviser = () => agentChoice("agent", "Who advises me?", home, home.usual.agent);
  const seed = () => optionalNumber("seed", "A seed, to replay the same shuffles (optional)");
  const rivals = () => RIVALS.map((usual, at) =>
    agentChoice(`rival${at}`, at < 4 ? `Agent ${at + 1}` : "Agent 5, if I only watch", home, at === 0 && /[.:/]/.test(home.usual.agent) ? home.usual.agent : usual));
  const withRivals = ({ rival0, rival1, rival2, rival3, rival4, ...rest }) =>
    ({ ...rest, agents: [rival0, rival1, rival2, rival3, ...(rest.watch ? [rival4] : [])] });

  // A learner brings its own table, which the form shows. Only what I set myself is sent.
  function play() {
    const answers = {};
    const place = el("div", { onchange: ({ target }) => { answers[target.name] = target.value; } }, table());
    let asking = Promise.resolve();
    const follow = () => {
      asking = asking.then(async () => {
        const { watch, agents } = withRivals(valuesOf(whole));
        const fields = await call("tables", { watch, agents, answers });
        const differs = fields.some(({ name, value }) => !(name in answers) && value !== answersIn(place)[name]);
        const shown = fields.map((field) => ({ ...field, value: answers[field.name] ?? field.value }));
        if (differs) put(place, fieldsOf(shown, home.usual.seats, home.order_legend));
      }).catch(() => {}); // Begin then says what is wrong.
    };
    const whole = beginningForm([
      choice("watch", "Do I play?", [[false, "I take a seat"], [true, "I only watch"]], false),
      place,
      el("details", {}, el("summary", {}, "The agents, and the seed"), rivals(), seed()),
    ], "play", (values) => call("practices", { ...withRivals(values), answers }));
    whole.addEventListener("change", follow);
    openDialog("Play against the AI", whole);
    follow();
  }

  const choices = [
    ["New game at the table", "Key the real cards, and get advice",
      begin("The table", () => [table(), adviser()], "games", "table")],
    ["Play against the AI", "The program deals; hints on request", play],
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
