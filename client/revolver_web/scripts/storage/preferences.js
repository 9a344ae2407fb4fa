/** What the player has chosen before. */
import { nameKey } from "../language/names.js";
import { load, save } from "./local.js";

/** @import { Language } from "../language/words.js" */

/** @typedef {{name: string, language: Language, sound: boolean, lobby: boolean}} Preferences */

const TAB_NAME = "revolver-noir.v1.name";

/** @returns {Partial<Preferences>} */
const stored = () => load("preferences", (found) => (isSound(found) ? found : {}));

/** @param {any} found */
const isSound = (found) => found?.constructor === Object && typeof (found.name ?? "") === "string";

/** @returns {Preferences} */
export function preferences() {
  const { name = "", sound = true, lobby = false, language } = stored();
  const spoken = [language ?? "", ...navigator.languages].find((tag) => /^(en|fa)\b/i.test(tag)) ?? "en";
  return { name, sound, lobby, language: /^fa/i.test(spoken) ? "fa" : "en" };
}

/** @param {Partial<Preferences>} chosen */
export function prefer(chosen) {
  save("preferences", { ...stored(), ...chosen });
}

/** Each tab keeps its own name, so that two people can share a browser. A new tab has the last one given. */
export function nameOfTab() {
  try {
    return sessionStorage.getItem(TAB_NAME) || preferences().name;
  } catch {
    return preferences().name;
  }
}

/** @param {string} name */
export function nameTab(name) {
  try {
    sessionStorage.setItem(TAB_NAME, name);
  } catch {
    // It then lasts as long as the page.
  }
}

/** @returns {string[]} Opponents are muted by name, so that it lasts from game to game. */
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
