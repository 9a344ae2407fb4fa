/** What the page asks of its server by HTTP. It has to, since a socket that fails does not say why. */

import { OWN_PAGE } from "../language/links.js";

/** @import { Mansion } from "../protocol.js" */

/**
 * @typedef {object} Server
 * @property {string} id
 * @property {boolean} admits_page Whether a page at this name may open a socket.
 * @property {boolean} has_password
 * @property {string | null} page Where others open it, if not where this page is.
 * @property {Mansion} mansion Of its new tables.
 * @property {string} release Of the page that it serves now.
 */

/** @typedef {"unreachable" | "sign_in" | "name_refused" | "blocked"} Trouble Why no socket opens. */

/** While a proxy asks for a sign-in, each try may bring up the browser's own dialog. */
export const SIGN_IN_RETRY_MS = 10_000;

const PATIENCE_MS = 4000;

/** @type {Map<string, string>} By the id of the server that asked. They last for a visit, and are never stored. */
export const passwords = new Map();

/** @returns {Promise<{server: Server, trouble: null} | {server: null, trouble: Trouble}>} */
export async function askServer() {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`${OWN_PAGE}server.json`, { signal: limit.signal, redirect: "manual" });
    if (isSignIn(response)) return { server: null, trouble: "sign_in" };
    const server = response.ok && (await response.json());
    if (server.id)
      return server.admits_page ? { server, trouble: null } : { server: null, trouble: "name_refused" };
  } catch {
    // It is unreachable, as below.
  }
  return { server: null, trouble: "unreachable" };
}

/** @param {Response} response A proxy refuses, leads away to its own form, or serves that in the answer's place. */
const isSignIn = ({ type, status, ok, headers }) =>
  type === "opaqueredirect" ||
  [401, 403, 407, 511].includes(status) ||
  (ok && /html/.test(headers.get("Content-Type") ?? ""));
