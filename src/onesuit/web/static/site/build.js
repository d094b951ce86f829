// @ts-check
// What only the build knows.

/**
 * `bytes` is what the worker loads. `home` and `blank` are what a keypad needs before Python has
 * started: Home with no games, and a table with no cards.
 * @type {{name: string, runtime: string, numpy: string, bytes: number, home: any, blank: any}}
 */
export const BUILD = JSON.parse("The build puts it here.");
