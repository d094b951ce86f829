// @ts-check
// Where the site keeps Python's files. docs/files.md has the format.

import { Database } from "../database.js";

/** @typedef {{stamp: string, modified: number}} Stamp Each write of a file has a new `stamp`. */

const NAME = `onesuit ${new URL("../..", import.meta.url).pathname}`;

export const store = new Database(NAME, ["files", "stamps", "views"]);
