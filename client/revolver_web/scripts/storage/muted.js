/** The opponents whose chat the player has muted. They are known by name, so it lasts from game to game. */
import { nameKey } from "../language/names.js";
import { load, save } from "./local.js";

/** @returns {string[]} */
const mutedNames = () => load("muted", (found) => (Array.isArray(found) ? found : []));

/** @param {string | null | undefined} name */
export const isMuted = (name) => Boolean(name && mutedNames().includes(nameKey(name)));

/**
 * @param {string} name
 * @param {boolean} isWanted
 */
export function setMuted(name, isWanted) {
  const others = mutedNames().filter((key) => key !== nameKey(name));
  save("muted", isWanted ? [...others, nameKey(name)] : others);
}
