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
 * @property {string | undefined} release Of the page that it serves now.
 */

/** @typedef {"unreachable" | "sign_in" | "name_refused" | "blocked"} Trouble Why no socket opens. */

/** While a proxy asks for a sign-in, each try may bring up the browser's own dialog. */
export const SIGN_IN_RETRY_MS = 10_000;

const PATIENCE_MS = 4000;

/** @type {Map<string, string>} By the id of the server that asked. They last for a visit, and are never stored. */
export const passwords = new Map();

/** @returns {Promise<{server: Server, trouble: null} | {server: null, trouble: Trouble}>} */
export async function askServer() {
  const [about, release] = await Promise.all([ask("server.json"), ask("release.json")]);
  if (!about.json?.id) return { server: null, trouble: about.asksToSignIn ? "sign_in" : "unreachable" };
  if (!about.json.admits_page) return { server: null, trouble: "name_refused" };
  return { server: { ...about.json, release: release.json }, trouble: null };
}

/**
 * @param {string} path
 * @returns {Promise<{json?: any, asksToSignIn?: boolean}>}
 */
async function ask(path) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    const response = await fetch(OWN_PAGE + path, { signal: limit.signal, redirect: "manual" });
    if (isSignIn(response)) return { asksToSignIn: true };
    return response.ok ? { json: await response.json() } : {};
  } catch {
    return {};
  }
}

/** @param {Response} response A proxy refuses, leads away to its own form, or serves that in the answer's place. */
const isSignIn = ({ type, status, ok, headers }) =>
  type === "opaqueredirect" ||
  [401, 403, 407, 511].includes(status) ||
  (ok && /html/.test(headers.get("Content-Type") ?? ""));
