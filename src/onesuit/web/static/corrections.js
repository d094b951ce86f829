// The live table's dialogs: editing the history, and the menu.

import { call, describe } from "./api.js";
import { button, classes, closeDialog, el, openDialog, put } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { form } from "./forms.js";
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

const isToken = (token) => !["undo", "redo"].includes(token);

export function chip(entry, onclick) {
  const owner = entry.place === "waiting" ? "waits" : entry.place;
  return button([el("small", {}, owner), el("span", {}, tokenLabel(entry.text))], onclick, {
    class: classes("chip", { waiting: entry.place === "waiting" }),
    "aria-label": `${tokenLabel(entry.text)}, ${entry.place}, round ${entry.round}: change it`,
  });
}

export function editToken(table, { index, text, round, place }, revision) {
  const edit = (remove, token) => table.correct({ kind: "edit", index, remove, text: token }, revision);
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
      chip(entry, () => editToken(table, entry, revision)),
    ]);
    put(content, el("p", {}, entries.length ? "Tap anything to change it." : "Nothing is keyed yet."), parts);
    content.scrollTop = content.scrollHeight;
  } catch (error) {
    put(content, el("p", { role: "alert" }, describe(error)));
  }
}

function showForm(table, { name, title, fields }) {
  const content = fieldsOf(fields, table.state.settings.seats, table.home.order_legend);
  openDialog(title, form(content, "Apply", async (_, values) => {
    await table.submit({ kind: "menu", item: name, values });
    closeDialog();
  }));
}

export async function showMenu(table, wanted) {
  const { settings, table: view } = table.state;
  const now = (act) => () => {
    closeDialog();
    act();
  };
  let items = [];
  try {
    items = await call(`games/${table.name}/menu`, null, { quick: true });
  } catch (error) {
    table.unreachable(error);
  }
  const found = items.find((item) => item.name === wanted);
  if (found) return showForm(table, found);
  const typed = () => el("label", {}, "Tokens, such as 5 9 3 T s", el("textarea", { name: "text", rows: 4 }));
  const buttons = [
    button("Redo", now(() => table.press("redo"))),
    button("A card was burned", now(() => table.press("burn"))),
    button("Change an earlier key", () => showHistory(table)),
    items.map((item) => button(item.title, item.fields.length
      ? () => showForm(table, item)
      : now(() => table.correct({ kind: "menu", item: item.name })))),
    button("Type or paste a transcript", () => openDialog("Type or paste a transcript", form(typed(), "Apply", async ({ text }) => {
      await table.submit({ kind: "enter", text });
      closeDialog();
    }))),
    button(table.state.rehearsal ? "Rehearsal report" : "Review the game", () => table.review()),
    el("a", { href: "#home" }, "Home (the game is saved)"),
  ];
  const agent = table.home.agent_choices.find(({ value }) => value === settings.agent)?.text ?? settings.agent;
  openDialog("Menu", el("div", { class: "list" }, buttons), el("p", {}, `${view.rules}. Agent: ${agent}.`),
    el("p", {}, KEYS_HELP), themeButton());
}
