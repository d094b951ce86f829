// The mock oral and the drill.

import { call, describe } from "./api.js";
import { button, el, put } from "./dom.js";
import { form } from "./forms.js";

const miss = ({ question, answer }) => el("details", {}, el("summary", {}, question), el("p", { class: "answer" }, answer));

function submitOnEnter(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.target.form.querySelector("button").click();
}

export async function showQuiz(screen, name) {
  const path = `quizzes/${name}`;
  const unsaved = el("p", { class: "status", role: "alert" });

  function show(title, ...content) {
    const bar = el("header", { class: "bar" }, el("h1", { tabindex: -1 }, title), el("a", { href: "#home" }, "Home"));
    put(screen, bar, el("div", { class: "quiz" }, unsaved, content));
    (screen.querySelector("textarea") ?? screen.querySelector("h1")).focus();
  }

  function ask(state) {
    put(unsaved, state.unsaved);
    if (state.summary) return show("The end", el("p", { class: "lead" }, state.summary), state.misses.map(miss));
    if (state.revealed) return reveal(state, state.reply, state.revealed);
    const label = state.is_calculation ? "A number, such as -0.25, 3/8 or 40%" : "In your own words, typed or aloud";
    const number = state.is_calculation && { rows: 1, enterkeyhint: "go", onkeydown: submitOnEnter };
    const field = el("label", {}, label, el("textarea", { name: "text", rows: 5, ...number }));
    const check = ({ text }) => answer(state, text);
    return show(state.position, el("p", { class: "lead" }, state.question), form(field, "Show the answer", check));
  }

  // Another window may have answered first, or moved on. What the server holds is what is shown.
  async function answer(state, text) {
    const refusal = await call(`${path}/reply`, { text, at: state.at }).then(() => null, (error) => error);
    const now = await call(path);
    if (refusal && now.at === state.at) throw refusal;
    ask(now);
    if (refusal) screen.querySelector(".quiz").prepend(el("p", { class: "status", role: "alert" }, describe(refusal)));
  }

  function reveal(state, reply, { right, answer, points }) {
    const status = el("p", { role: "alert" });
    const mark = (verdict) => () =>
      call(`${path}/mark`, { right: verdict, at: state.at }).then(ask, (error) => put(status, describe(error)));
    const marks = right === null
      ? [button("I made those points", mark(true), { class: "primary" }), button("I missed some", mark(false))]
      : button("Go on", mark(right), { class: "primary" });
    show(
      state.position,
      el("p", { class: "lead" }, state.question),
      reply.trim() && el("blockquote", {}, reply),
      el("h2", {}, right === null ? "A model answer" : right ? "Right" : "Not quite"),
      el("p", { class: "answer" }, answer),
      points.length > 0 && el("ul", {}, points.map((point) => el("li", {}, point))),
      status,
      el("div", { class: "row" }, marks),
    );
  }

  ask(await call(path));
}
