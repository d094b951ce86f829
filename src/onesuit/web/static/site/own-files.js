// @ts-check
// Opening a saved game or my own agent from the phone's files.

import { button, el, put } from "../dom.js";

const MOST_MEGABYTES = 100;

/**
 * Its parts are made once, so that drawing Home again does not disturb an open file picker.
 * @param {(request: import("./worker.js").Request) => Promise<import("./runtime.js").Reply>} ask
 * @returns {(home: import("../views.js").Home) => unknown[]}
 */
export function ownFiles(ask) {
  const status = el("p", { class: "status", role: "alert" });

  /** @param {import("./worker.js").Request} request */
  async function send(request) {
    put(status, request.needsNumpy ? "Working… NumPy is fetched once: 5.5 MB." : "Working…");
    const { content } = await ask(request);
    const agreed = { ...request, body: { agreed: true }, needsNumpy: content.needs_numpy };
    const answers = [
      button(content.agree, () => send(agreed)),
      button("Cancel", () => put(status)),
    ];
    put(
      status,
      content.error ?? content.note,
      content.agree && el("span", { class: "row" }, answers),
    );
    status.scrollIntoView({ block: "nearest" });
    if (!(content.error || content.agree)) dispatchEvent(new Event("fileschange"));
  }

  /**
   * The file is read here: in Safari, Python can crash if it reads a picked file in place.
   * @param {string} path
   * @param {File} file
   */
  async function sendFile(path, file) {
    const { name, size } = file;
    if (size > MOST_MEGABYTES * 1e6) {
      return put(status, `${name} is too large. The limit on a phone is ${MOST_MEGABYTES} MB.`);
    }
    put(status, "Working…");
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return put(status, `${name} could not be read. Choose it again.`);
    return send({ path, file: { name, bytes } });
  }

  /** @type {(title: string, about: string, path: string) => HTMLElement[]} */
  function picker(title, about, path) {
    // With no `accept`, as phones grey out a .csv file whose type they do not know.
    const input = el("input", { type: "file", hidden: true, "data-opens": path });
    input.onchange = async () => {
      if (input.files[0]) await sendFile(path, input.files[0]);
      input.value = "";
    };
    return [button([el("b", {}, title), el("small", {}, about)], () => input.click()), input];
  }

  /** @param {string} name */
  function row(name) {
    const remove = () => send({ path: "own/removals", body: { name } });
    const label = { "aria-label": `Remove ${name}` };
    return el("div", {}, el("p", {}, el("b", {}, name)), button("Remove", remove, label));
  }

  const pickers = el(
    "div",
    { class: "list" },
    picker("Open a saved game", "From the laptop, or another phone", "own/games"),
    picker("Add my own agent", "A chart, a learner or a Python file", "own/agents"),
  );
  return ({ agent_choices }) => {
    const agents = agent_choices.map(({ value }) => value);
    const mine = agents.filter((name) => /\.(csv|py)$/.test(name)).map(row);
    const list = mine.length > 0 && el("div", { class: "saved" }, mine);
    return [el("h2", {}, "My files"), pickers, status, list];
  };
}
