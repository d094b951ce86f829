// Building elements. Text only ever goes in as text.

export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, ...children);
}

export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

export function classes(always, sometimes) {
  return [always, ...Object.keys(sometimes).filter((name) => sometimes[name])].join(" ");
}

export function signed(number, digits = 0) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : (number > 0 ? "+" : "−") + size;
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    el("header", {}, el("h2", {}, title), button("Close", closeDialog)),
    el("div", { class: "content", tabindex: 0, role: "region", "aria-label": title }, content),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());
  document.body.append(dialog);
  dialog.showModal();
  return dialog.querySelector(".content");
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

// Calls `press` with each plain key, except those meant for a dialog, a field or a button.
export function onKeys(signal, press) {
  const listener = (event) => {
    const busy = document.querySelector("dialog[open]") || event.target.matches("input, select, textarea");
    const activates = [" ", "Enter"].includes(event.key) && event.target.matches("button, a");
    if (busy || activates || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(event.key.toLowerCase())) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}
