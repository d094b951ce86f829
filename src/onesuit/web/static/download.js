// @ts-check
// Saving a file, and above all a game as the file that the laptop keeps.

import { host } from "./api.js";
import { el } from "./dom.js";
import { unsentOf } from "./unsent.js";

const UNDONE_AFTER = 60_000; // Milliseconds. Safari reads the file only once the user agrees.

/** @param {string} name */
export async function saveGame(name) {
  const { text } = await host.gameFile(name);
  const whole = text + unsentLines(text, unsentOf(encodeURIComponent(name)));
  await saveFile(new Blob([whole], { type: "text/plain" }), name);
}

/**
 * @param {Blob} content
 * @param {string | undefined} name
 */
export async function saveFile(content, name) {
  if (await isShared(new File([content], name ?? "onesuit", { type: content.type }))) return;
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), UNDONE_AFTER);
}

/**
 * A download may save nothing in an app on an iPhone's home screen, so that uses the share sheet.
 * @param {File} file
 */
async function isShared(file) {
  const isApp = matchMedia("(display-mode: standalone)").matches;
  if (!isApp || !navigator.canShare?.({ files: [file] })) return false;
  return navigator.share({ files: [file] }).then(
    () => true,
    (error) => error.name === "AbortError", // The user closed the sheet.
  );
}

/**
 * Keys that the game has not had yet go at its end. From the first tap that is no key, the rest
 * are only a note, as the page cannot tell what that tap would do.
 * @param {string} text The saved game. Its header lists the latest requests that it has had.
 * @param {import("./views.js").Unsent} unsent
 */
function unsentLines(text, { unstored, queue, held }) {
  const had = /requests=(\S+)/.exec(text)?.[1].split(".") ?? [];
  const sent = [...unstored, ...queue];
  const lacking = sent.slice(
    sent.map(({ request }) => had.includes(request)).lastIndexOf(true) + 1,
  );
  const taps = lacking.map(({ change }) => change);
  /** @type {string[]} */
  const keys = [];
  for (; taps.length; taps.shift()) {
    const [{ kind, text: token = "" }] = taps;
    if (kind === "key") keys.push(token);
    else if (kind === "undo" && keys.length) keys.pop();
    else break;
  }
  const rest = [...taps, ...held].map((tap) => (tap.text ?? tap.kind).replace(/\s+/g, " "));
  const lines = [keys.join(" "), rest.length ? `# Tapped, and not entered: ${rest.join(" ")}` : ""];
  return lines.map((line) => line && `${line}\n`).join("");
}
