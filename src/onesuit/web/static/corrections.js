// The live table's dialogs: mending a refusal, editing the history, and the menu.

import { call, describe } from "./api.js";
import { RANKS } from "./cards.js";
import { button, closeDialog, el, openDialog, put } from "./dom.js";
import { agentChoice, choice, form, number, tableFields } from "./forms.js";
import { KEYBOARD, keypad, tokenLabel } from "./keypad.js";
import { themeButton } from "./theme.js";

const KEYS_HELP = "Keyboard: a 2-9 t for cards, s stand, d double, ? missed, x shuffle, n next, b burn, u undo, y redo, w why, r review, m menu.";

// A dialog with a keypad, which the keyboard works too.
function askForToken(title, content, allowed, take) {
  const choose = (token) => {
    if (!allowed(token)) return;
    closeDialog();
    take(token);
  };
  const pad = keypad(choose);
  for (const key of pad.children) key.disabled = !allowed(key.dataset.key);
  const dialog = openDialog(title, content, pad).parentElement;
  dialog.addEventListener("keydown", (event) => {
    const token = KEYBOARD.get(event.key.toLowerCase());
    if (token && !event.ctrlKey && !event.metaKey && !event.target.matches("select")) {
      event.stopPropagation();
      choose(token);
    }
  });
}

const isCard = (token) => [...RANKS, ..."JQK?"].includes(token);
const isToken = (token) => !["undo", "redo"].includes(token);

export function showTrouble(table, { reason, refused, mends }) {
  const revision = table.state.revision;
  const mend = ({ text, asks_card, places }, number) => button(text, () => {
    const send = (card, place) => table.send({ kind: "mend", number, refused, card, place }, revision);
    const askCard = (where, place) =>
      askForToken("Which card was it?", el("p", {}, where), isCard, (card) => send(card, place));
    closeDialog();
    if (places.length) {
      openDialog("Which is the first that differs from the table?", el("div", { class: "list" },
        places.map((where, place) => button(where, () => askCard(where, place)))));
    } else if (asks_card) askCard(text, 0);
    else send(null, 0);
  });
  const content = [el("p", { role: "alert" }, reason), el("div", { class: "list" }, mends.map(mend))];
  if (refused) askForToken(`${tokenLabel(refused)} cannot come now`, content, isToken, (token) => table.enter(token));
  else openDialog("Mend the game", content);
}

export function editToken(table, { index, text, round, place }, revision) {
  const edit = (remove, token) => table.send({ kind: "edit", index, remove, text: token }, revision);
  const where = el("p", {}, `Round ${round}, ${place}. The rest of the game is replayed.`);
  const insert = () => askForToken(`Insert before ${tokenLabel(text)}`, where, isToken, (token) => edit(0, token));
  const remove = () => {
    closeDialog();
    edit(1, "");
  };
  const others = el("div", { class: "row" }, button("Delete it", remove), button("Insert before it", insert));
  askForToken(`Change ${tokenLabel(text)}`, [where, others, el("p", {}, "Or replace it with:")], isToken, (token) => edit(1, token));
}

async function showHistory(table) {
  const content = openDialog("The whole game", el("p", { role: "status" }, "Loading…"));
  try {
    const { revision, entries } = await call(`games/${table.name}/history`);
    const parts = entries.map((entry, at) => [
      entries[at - 1]?.round !== entry.round && el("h3", {}, `Round ${entry.round}`),
      button(tokenLabel(entry.text), () => editToken(table, entry, revision),
        { class: "chip", "aria-label": `${tokenLabel(entry.text)}, ${entry.place}: change it` }),
    ]);
    put(content, el("p", {}, entries.length ? "Tap anything to change it." : "Nothing is keyed yet."), parts);
    content.scrollTop = content.scrollHeight;
  } catch (error) {
    put(content, el("p", { role: "alert" }, describe(error)));
  }
}

export function showMenu(table) {
  const { settings, table: view, only_mine, sitting_out } = table.state;
  const seats = view.seats.map((seat, at) => [at + 1, seat.name]);
  const now = (act) => () => {
    closeDialog();
    act();
  };
  const ask = (title, fields, apply) => button(title, () => openDialog(title, form(fields(), "Apply", (values) => {
    closeDialog();
    apply(values);
  })));
  const items = [
    button("Redo", now(() => table.press("redo"))),
    button("A card was burned", now(() => table.enter("burn"))),
    button("Change an earlier key", () => showHistory(table)),
    ask("Correct a score",
      () => [choice("seat", "Seat", seats, settings.seat), number("score", "Its total score", null, { signed: true })],
      ({ seat, score }) => table.enter(`score${seat}=${score}`)),
    ask("Correct the seats or the deck",
      () => [tableFields(table.home, settings),
        choice("from_start", "Since when?", [[true, "from the start: replay the game"], [false, "from this round on"]], true)],
      ({ from_start, ...rest }) => table.send({ kind: "table", table: rest, from_start })),
    ask("A seat sits out, or is back",
      () => choice("seat", "Seat", seats.map(([at, name]) => [at, `${name} ${sitting_out.includes(at) ? "is back" : "sits out"}`]), 1),
      ({ seat }) => table.enter(`${sitting_out.includes(seat) ? "in" : "out"}=${seat}`)),
    ask("I lost track, or joined late",
      () => [el("p", {}, "Key on from the next deal. Advice is an estimate until you key a shuffle."),
        number("round", "The next round to be dealt", view.round),
        view.seats.map((seat, at) => number(`score${at}`, `${seat.name}'s score`, seat.score, { signed: true }))],
      ({ round, ...scores }) => table.send({ kind: "resynchronise", round, scores: Object.values(scores) })),
    button(`Key ${only_mine ? "every seat" : "only my cards and the dealer's"}, from this round's deal`,
      now(() => table.enter(`only=${only_mine ? "all" : settings.seat}`))),
    ask("Switch the agent", () => agentChoice("agent", "Who advises me?", table.home, settings.agent),
      ({ agent }) => table.send({ kind: "agent", agent })),
    ask("Type or paste a transcript", () => el("label", {}, "Tokens, such as 5 9 3 T s", el("textarea", { name: "text", rows: 4 })),
      ({ text }) => table.enter(text)),
    button(table.state.rehearsal ? "Rehearsal report" : "Review the game", () => table.review()),
    el("a", { href: "#home" }, "Home (the game is saved)"),
  ];
  openDialog("Menu", el("div", { class: "list" }, items), el("p", {}, `${view.rules}. Agent: ${settings.agent}.`),
    el("p", {}, KEYS_HELP), themeButton());
}
