const QUICK = 5000; // Milliseconds before a table's request counts as lost.
const UNREACHABLE = "The server cannot be reached. Is it running?";

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// Who answers the page: the laptop's server or, on the site, site/host.js.
export let host = { request: overHttp, hasLearn: true, unreachable: UNREACHABLE, gameFile: fileOf, onHome: () => ({}) };

export function useHost(other) {
  host = other;
}

// Throws Refused if the server says no, and any other error if it cannot be reached.
export async function call(path, body, { quick = false } = {}) {
  const { status, content } = await host.request(path, body, quick);
  if (status !== 200) throw new Refused(content.error ?? content.detail, status);
  return content;
}

export function fileOf(game) {
  return call(`files/${encodeURIComponent(game)}`);
}

async function overHttp(path, body, quick) {
  const impatient = new AbortController();
  if (quick) setTimeout(() => impatient.abort(), QUICK);
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: body ? { "Content-Type": "application/json" } : {},
    body: body && JSON.stringify(body),
    signal: impatient.signal,
    keepalive: path.endsWith("/pause"), // It is sent as the tab closes.
  });
  return { status: response.status, content: await response.json() };
}

export function describe(error) {
  return error instanceof Refused ? error.message : host.unreachable;
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
