// @ts-check
// Python keeps its files in memory. This copies them to the store, and other tabs' files back.
//
// No tab holds a lock, as a phone may freeze one at any moment. A write goes through only if the
// stored file is still the one that this tab read.

import { entries, result } from "../database.js";
import { store } from "./store.js";

export class Mirror {
  /** @type {Map<string, {stamp: string, state: string}>} Each file, as last read or stored. */
  #known = new Map();
  /** @type {Map<string, string>} For each folder that could not be stored, why not. */
  failures = new Map();

  /**
   * @param {any} memory Emscripten's file system.
   * @param {string} root
   */
  constructor(memory, root) {
    this.memory = memory;
    this.root = root;
  }

  /** @returns {Promise<string[]>} The paths that another tab has changed. */
  async pull() {
    return store.transact("readonly", async ({ files, stamps }) => {
      const stored = await entries(stamps);
      const paths = [...new Set([...stored.keys(), ...this.#known.keys()])];
      const changed = paths.filter((p) => stored.get(p)?.stamp !== this.#known.get(p)?.stamp);
      const contents = await Promise.all(changed.map((path) => result(files.get(path))));
      for (const [at, path] of changed.entries()) this.#take(path, stored, contents[at]);
      return changed;
    });
  }

  /** @returns {Promise<boolean>} False if another tab was first. Pull then, and do it again. */
  async push() {
    const paths = [...new Set([...this.#list(""), ...this.#known.keys()])];
    const changed = paths.filter((path) => this.#isChanged(path));
    // Each folder by itself, so that a learner too large to store does not hold back a game.
    for (const folder of new Set([...changed.map(folderOf), ...this.failures.keys()])) {
      try {
        if (!(await this.#store(changed.filter((path) => folderOf(path) === folder)))) return false;
        this.failures.delete(folder);
      } catch (error) {
        this.failures.set(folder, /** @type {Error} */ (error).name);
      }
    }
    return true;
  }

  /** @param {string[]} paths */
  async #store(paths) {
    const stamp = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const stored = await store.transact("readwrite", async ({ files, stamps }) => {
      const before = await Promise.all(paths.map((path) => result(stamps.get(path))));
      if (paths.some((path, at) => before[at]?.stamp !== this.#known.get(path)?.stamp))
        return false;
      for (const path of paths) {
        if (this.#state(path)) {
          files.put(this.memory.readFile(this.root + path), path);
          stamps.put({ stamp, modified: Number(this.memory.stat(this.root + path).mtime) }, path);
        } else {
          files.delete(path);
          stamps.delete(path);
        }
      }
      return true;
    });
    if (stored) for (const path of paths) this.#note(path, stamp);
    return stored;
  }

  /**
   * @param {string} path
   * @param {Map<string, import("./store.js").Stamp>} stored
   * @param {Uint8Array | undefined} content
   */
  #take(path, stored, content) {
    const [file, found] = [this.root + path, stored.get(path)];
    if (!found && !stored.size) {
      this.#known.delete(path); // The browser has wiped the store. The next push fills it again.
      return;
    }
    if (this.failures.has(folderOf(path)) && this.#isChanged(path) && this.#state(path)) {
      // Neither this tab's unsaved keys nor the other tab's may be lost, so they part.
      this.memory.rename(file, file.replace(/\.\w+$/, `-${Date.now()}$&`));
    }
    if (this.#state(path)) this.memory.unlink(file);
    if (found) {
      this.memory.mkdirTree(file.slice(0, file.lastIndexOf("/")));
      this.memory.writeFile(file, content);
      this.memory.utime(file, found.modified, found.modified);
    }
    this.#note(path, found?.stamp ?? "");
  }

  /**
   * @param {string} path
   * @param {string} stamp
   */
  #note(path, stamp) {
    const state = this.#state(path);
    if (state) this.#known.set(path, { stamp, state });
    else this.#known.delete(path);
  }

  /** @param {string} path */
  #isChanged(path) {
    return this.#state(path) !== (this.#known.get(path)?.state ?? "");
  }

  /**
   * Empty for no file. Each save makes a new file and renames it, so its number tells.
   * @param {string} path
   */
  #state(path) {
    const { object } = this.memory.analyzePath(this.root + path);
    return object ? `${object.id} ${object.mtime}` : "";
  }

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  #list(folder) {
    /** @type {string[]} */
    const names = this.memory.readdir(this.root + folder);
    return names
      .filter((name) => !name.startsWith("."))
      .flatMap((name) => {
        const isFolder = this.memory.isDir(this.memory.stat(this.root + folder + name).mode);
        return isFolder ? this.#list(`${folder}${name}/`) : [folder + name];
      });
  }
}

/** @param {string} path */
const folderOf = (path) => path.split("/")[0];
