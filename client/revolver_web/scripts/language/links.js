/**
 * Writes a table's links, and reads them from what a person typed or a messenger passed on.
 * A link may have a message round it, tracking added to it, and any part of it percent-encoded.
 */
import { CODE_LENGTH } from "../generated.js";

/** This page's address. It leaves out a proxy's `user:password@`, with which a browser fetches nothing. */
export const OWN_PAGE = location.origin + location.pathname;

const FRAGMENT = `#([a-z\\d]{${CODE_LENGTH}})(?:\\.([\\da-f]{8,})|(?![a-z\\d]))`;
/** Matches the page, the code and any token. A fragment that follows a page is preferred to a word's hashtag. */
const LINKS = [new RegExp(`([^\\s#]+)${FRAGMENT}`, "i"), new RegExp(`()${FRAGMENT}`, "i")];

/**
 * @param {string} fragment A code, or a code and a token.
 * @param {{page: string | null} | null} server
 */
export const linkTo = (fragment, server) => new URL(`#${fragment}`, server?.page ?? OWN_PAGE);

/**
 * @param {string} typed A code, or a link that holds one. The server has the last word on it.
 * @returns {string | null}
 */
export function codeIn(typed) {
  const bare = (tidied(typed).split("#").at(-1) ?? "").replace(/[^\p{Letter}\d]/gu, "");
  const code = partsOf(typed).code ?? bare;
  return code.length === CODE_LENGTH ? code.toUpperCase() : null;
}

/** @param {string} typed A private link. */
export function seatIn(typed) {
  const { code, token } = partsOf(typed);
  return code && token ? { code: code.toUpperCase(), token: token.toLowerCase() } : null;
}

/** @typedef {{secret: string, code?: string}} DeviceLink With a code, it leads on to that game. */

/**
 * @param {DeviceLink} link
 * @param {{page: string | null} | null} server
 */
export const deviceLinkTo = ({ secret, code }, server) =>
  linkTo(["link", secret, code].filter(Boolean).join("."), server);

/**
 * @param {string} typed
 * @returns {DeviceLink | undefined}
 */
export function deviceLinkIn(typed) {
  const [, secret, code] = /#link\.([\da-f]+)(?:\.([a-z\d]+))?/i.exec(tidied(typed)) ?? [];
  return secret ? { secret, code: code?.length === CODE_LENGTH ? code.toUpperCase() : undefined } : undefined;
}

/** @param {string} typed An alert's link, whose game's code is given back. */
export const alertedGameIn = (typed) => /#game\.([a-z\d]+)/i.exec(tidied(typed))?.[1]?.toUpperCase();

/**
 * @param {string} typed
 * @returns {string | null} The host and path of a link's page, with no last slash. Null if it names none.
 */
export function pageIn(typed) {
  const link = partsOf(typed).page ?? tidied(typed);
  if (!/[/:]/.test(link)) return null;
  const [whole = "", ...addresses] = link.split("://");
  const isWrapped = /%23/.test(typed); // in another link, by a mail program
  const address = (addresses.at(isWrapped ? -1 : 0) ?? whole).replace(/^[^\p{Letter}\d[]+/u, "");
  try {
    const { host, pathname } = new URL(`http://${address}`);
    return host + pathname.replace(/\/+$/, "").toLowerCase();
  } catch {
    return address;
  }
}

/** @param {string} typed */
function partsOf(typed) {
  const [, page, code, token] = LINKS.map((link) => link.exec(tidied(typed))).find(Boolean) ?? [];
  return { page, code, token };
}

/** @param {string} typed It is given back decoded, with ASCII digits, and without marks of direction. */
function tidied(typed) {
  return typed
    .replace(/(%[\da-f]{2})+/gi, decoded)
    .replace(/\p{Format}/gu, "")
    .replace(/[۰-۹٠-٩]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** @param {string} escapes A messenger may have cut them off in the middle of a character. */
function decoded(escapes) {
  const bytes = Uint8Array.from(escapes.split("%").slice(1), (hex) => Number.parseInt(hex, 16));
  return new TextDecoder().decode(bytes);
}
