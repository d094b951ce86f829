// @ts-check
// Whose card is next while the server cannot be reached. The page holds no rules, so it cannot
// tell whether a hit has bust.

/**
 * @param {import("./views.js").Step[]} steps What the round comes to, from the last answer on.
 * @param {import("./views.js").Command[]} unsent
 * @returns {string} Empty if it cannot be known.
 */
export function promptAhead(steps, unsent) {
  /** @type {string[]} */
  const keys = [];
  for (const { kind, text } of unsent) {
    if (kind === "key") keys.push(text ?? "");
    else if (kind !== "undo" || keys.pop() === undefined) return "";
  }
  let [at, doubled, mayHaveBust] = [0, false, false];
  for (const key of keys.filter((key) => !["h", "shuffle", "burn"].includes(key))) {
    const step = steps[at];
    if (!step || key === "next") return "";
    if (step.takes === "card" || key === "s" || doubled) [at, doubled] = [at + 1, false];
    else if (key === "d") doubled = true;
    else mayHaveBust = true;
  }
  if (!steps.length) return "";
  const prompt = steps[at]?.prompt ?? "The dealer's turn";
  return `${prompt}${doubled ? ": the double's card" : ""}${mayHaveBust ? ", unless a hit has bust" : ""}`;
}
