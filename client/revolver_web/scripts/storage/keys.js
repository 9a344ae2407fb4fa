/** The keys by which servers know this browser's players: one for each server's id and each person's name. */
import { nameKey } from "../language/names.js";
import { load, save } from "./local.js";

/**
 * @typedef {object} SavedKey
 * @property {string} server It is sent to no other.
 * @property {string} key
 * @property {string} name As the person gave it. It is empty while a link has yet to say whose the key is.
 * @property {string} [id] Of the player, once the server has accepted the key,
 * @property {string} [knownAs] and their name there.
 * @property {boolean} [isGuest] Its name was taken, so no player is made until the person asks again.
 * @property {number} [linkedAt] When the last device was linked of which the player has been told.
 * @property {boolean} [isCaughtUp] The record has lacked none of their older games.
 */

/** @returns {SavedKey[]} The latest first. */
const all = () => load("keys", (found) => (Array.isArray(found) ? found.filter(isSound) : []));

/** @param {any} saved */
const isSound = (saved) => [saved?.server, saved?.key, saved?.name].every((part) => typeof part === "string");

/** @param {string | undefined} server */
export const keysAt = (server) => all().filter((saved) => saved.server === server);

/**
 * @param {string | undefined} server
 * @param {string} name The person's, or the one that the server has for them.
 */
export function findKey(server, name) {
  const keys = keysAt(server);
  const isSame = (other = "") => nameKey(other) === nameKey(name);
  return keys.find((saved) => isSame(saved.name)) ?? keys.find((saved) => saved.id && isSame(saved.knownAs));
}

/**
 * @param {SavedKey} saved
 * @returns {boolean} Whether it will outlast the page.
 */
export const saveKey = (saved) => save("keys", [saved, ...allBut(saved)]);

/** @param {SavedKey} saved */
export const forgetKey = (saved) => save("keys", allBut(saved));

/** @param {SavedKey} saved */
const allBut = ({ key }) => all().filter((other) => other.key !== key);

/** Draws a key or a token. */
export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
