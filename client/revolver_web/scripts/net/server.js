/** What the page asks by HTTP. It has to: a socket that fails does not say why. */

/** @import { Mansion } from "../protocol.js" */

/**
 * @typedef {object} Server
 * @property {string} id
 * @property {boolean} admits_page Whether a page at this name may open a socket.
 * @property {boolean} has_password
 * @property {string | null} page Where others open it, if not where this page is.
 * @property {Mansion} mansion Of its new tables.
 */

const PATIENCE_MS = 4000;

/** @returns {Promise<Server | null>} Null if it does not answer. */
export const askServer = () => ask("server.json");

/**
 * @param {string} link It travels in a header, which no proxy logs.
 * @returns {Promise<string[] | null>} Its QR code's rows, with `1` where a square is dark.
 */
export const askQrCode = (link) => ask("qr.json", { "Revolver-Link": link });

/**
 * @param {string} path
 * @param {HeadersInit} headers
 */
async function ask(path, headers = {}) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { headers, signal: limit.signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
