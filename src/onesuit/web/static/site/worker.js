// @ts-check
// The worker that takes the laptop's place. It runs the same Python, under Pyodide.

import { BUILD } from "./build.js";
import { Mirror } from "./mirror.js";
import { store } from "./store.js";

/**
 * @typedef {{path: string, body?: object, file?: {name: string, bytes: ArrayBuffer},
 *   needsNumpy?: boolean, hungAgents?: string[]}} Request
 */

const HOME = "/data/";
const PICKED = "/picked";
const SITE_PACKAGES = "import site; site.getsitepackages()[0]";
const HAS_VIEW = /^(games|rehearsals|games\/[^/]+(\/changes|\/pause)?)$/;

/** @type {Map<string, string>} */
const views = new Map();
const plainFetch = fetch.bind(globalThis);
/** @type {Promise<void> | undefined} */
let numpyLoading;

/** @param {unknown} error */
function die(error) {
  postMessage({ died: String(error).trim().split("\n").at(-1) });
}

/** @returns {Promise<never>} A download has failed, so the page ends this worker. */
function cut() {
  postMessage({ cut: true });
  return new Promise(() => {});
}

/** Pyodide reports neither its downloads nor a failure to compile, so both are watched here. */
function watchStart() {
  let loaded = 0;
  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      loaded += part.value.length;
      postMessage({ progress: 0.6 * Math.min(1, loaded / BUILD.bytes) });
    }
  }
  globalThis.fetch = async (address, options) => {
    const response = await plainFetch(address, options).catch(() => undefined);
    if (!response?.ok) return cut();
    count(response.clone()).catch(cut);
    return response;
  };
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const compiling = instantiateStreaming(source, imports);
    compiling.catch((error) => (error instanceof WebAssembly.CompileError ? die(error) : cut()));
    return compiling;
  };
}

/** @param {string} agent The digest of one whose own code is about to run. Empty afterwards. */
function tellAgent(agent) {
  postMessage({ agent });
}

/** @param {any} python */
async function loadNumpy(python) {
  const response = await plainFetch(new URL(`../../${BUILD.numpy}`, import.meta.url));
  const wheel = await response.arrayBuffer();
  python.unpackArchive(wheel, "zip", { extractDir: python.runPython(SITE_PACKAGES) });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

async function start() {
  if (!globalThis.WebAssembly) throw "This browser has no WebAssembly, or has it turned off.";
  watchStart();
  const indexURL = new URL(`../../${BUILD.runtime}/`, import.meta.url).href;
  const core = fetch(new URL("core.zip", import.meta.url)).then((found) => found.arrayBuffer());
  // Fetching the modules first tells a cut network from a browser that cannot run them.
  const modules = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => fetch(indexURL + name));
  await Promise.all(modules.map(async (found) => (await found).arrayBuffer().catch(cut)));
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const stdLibURL = new URL("stdlib.zip", import.meta.url).href;
  const python = await loadPyodide({ indexURL, stdLibURL, env: { ONESUIT_HOME: HOME } });
  postMessage({ progress: 0.8 });
  python.unpackArchive(await core.catch(cut), "zip", {
    extractDir: python.runPython(SITE_PACKAGES),
  });
  for (const folder of [HOME, PICKED]) python.FS.mkdirTree(folder);
  const backend = python.pyimport("onesuit.web.site.backend").Backend(tellAgent);
  return { python, backend, mirror: new Mirror(python.FS, HOME) };
}

/**
 * What a request changed is stored before the page hears of it.
 * @param {Awaited<ReturnType<typeof start>>} running
 * @param {Request} request
 */
async function answer({ python, backend, mirror }, { path, body, file, needsNumpy, hungAgents }) {
  const { FS } = python;
  if (file) FS.writeFile(`${PICKED}/${file.name}`, new Uint8Array(file.bytes));
  if (needsNumpy) numpyLoading = numpyLoading?.catch(() => loadNumpy(python));
  let [text, isStoreLost] = ["", false];
  do {
    try {
      for (const changed of await mirror.pull()) backend.forget(changed);
    } catch (error) {
      isStoreLost = /** @type {Error} */ (error).name === "UnknownError";
    }
    if (needsNumpy || backend.uses_numpy()) numpyLoading ??= loadNumpy(python);
    await numpyLoading?.catch(() => {}); // Python then says that NumPy is missing.
    const form = file ? { ...body, path: `${PICKED}/${file.name}` } : body;
    text = backend.answer(`/api/${path}`, form ? JSON.stringify(form) : undefined, hungAgents);
  } while (!(await mirror.push()));
  if (file) FS.unlink(`${PICKED}/${file.name}`);
  const { status, content } = JSON.parse(text);
  // A stored screen must never be ahead of its stored game, as the outbox goes by it.
  const isStored = !(mirror.failures.has("games") || mirror.failures.has("rehearsals"));
  if (status === 200 && isStored && HAS_VIEW.test(path)) await remember(content.name, content);
  const heap = python._module.HEAPU8.length;
  const failures = Object.fromEntries(mirror.failures);
  return { status, content, failures, heap, isStoreLost, usesNumpy: backend.uses_numpy() };
}

/**
 * The next visit shows this until its own worker is ready.
 * @param {string} name
 * @param {object} view
 */
async function remember(name, view) {
  const text = JSON.stringify({ build: BUILD.name, view });
  if (views.get(name) === text) return;
  views.set(name, text);
  await store.transact("readwrite", async (stores) => stores.views.put(text, name)).catch(() => {});
}

// The page waits for this lock. It gets it only if this worker is gone, even without a word.
navigator.locks?.request(self.name, () => {
  postMessage({ alive: true });
  return new Promise(() => {});
});

const starting = start();
let latest = starting.then(() => postMessage({ progress: 1 }), die);
addEventListener("message", ({ data, ports: [port] }) => {
  latest = latest.then(async () => port.postMessage(await answer(await starting, data))).catch(die);
});
