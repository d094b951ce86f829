const QUICK = 5000; // Milliseconds before a table's request counts as lost.

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// Throws Refused if the server says no, and any other error if it cannot be reached.
export async function call(path, body, { quick = false } = {}) {
  const impatient = new AbortController();
  if (quick) setTimeout(() => impatient.abort(), QUICK);
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: body ? { "Content-Type": "application/json" } : {},
    body: body && JSON.stringify(body),
    signal: impatient.signal,
  });
  const content = await response.json();
  if (!response.ok) throw new Refused(content.error ?? content.detail, response.status);
  return content;
}

export function describe(error) {
  return error instanceof Refused ? error.message : "The server cannot be reached. Is it running?";
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
