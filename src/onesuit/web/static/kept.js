// @ts-check
// Short texts that outlive the tab. Where the browser refuses them, they last as long as it does.

// Sites under one address share their storage, so each puts its own path before a name.
const PREFIX = new URL(".", location.href).pathname.slice(1);

/** @type {Map<string, string | null>} */
const refused = new Map();

/** @param {string} name */
export function recall(name) {
  if (refused.has(name)) return refused.get(name) ?? null;
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} text Null forgets it.
 * @returns {boolean} Whether the browser stored it.
 */
export function keep(name, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    refused.delete(name);
    return true;
  } catch {
    refused.set(name, text);
    return false;
  }
}
