// @ts-check
// The browser's database. Unlike localStorage, it says when a write will outlive the browser.

const VERSION = 1;

/** @typedef {Record<string, IDBObjectStore>} Stores */

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBObjectStore} store
 * @returns {Promise<Map<string, any>>}
 */
export async function entries(store) {
  const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return new Map(keys.map((key, at) => [String(key), values[at]]));
}

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /**
   * @param {string} name
   * @param {string[]} stores
   */
  constructor(name, stores) {
    this.name = name;
    this.stores = stores;
  }

  /**
   * All of `work` is stored by the time that this answers, or none of it.
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(stores: Stores) => Promise<Result>} work
   * @returns {Promise<Result>}
   */
  async transact(mode, work) {
    const transaction = await this.#begin(mode).catch(() => this.#begin(mode));
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("It was abandoned."));
    });
    const stores = this.stores.map((name) => [name, transaction.objectStore(name)]);
    const working = work(Object.fromEntries(stores));
    working.catch(() => transaction.error || transaction.abort()).catch(() => {});
    await finished;
    return working;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    try {
      this.#connection ??= this.#connect();
      return (await this.#connection).transaction(this.stores, mode);
    } catch (error) {
      this.#connection = undefined; // Safari drops it while a page is in the background.
      throw error;
    }
  }

  async #connect() {
    const request = indexedDB.open(this.name, VERSION);
    request.onupgradeneeded = () => {
      for (const name of this.stores) request.result.createObjectStore(name);
    };
    const database = await result(request);
    database.onversionchange = () => database.close();
    return database;
  }
}
