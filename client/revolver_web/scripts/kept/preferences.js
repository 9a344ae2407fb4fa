/** What the player has chosen before. */
import { load, save } from "./storage.js";

/** @import { Language } from "../language/words.js" */

/** @typedef {{name: string, language: Language, sound: boolean, lobby: boolean}} Preferences */

/** @returns {Preferences} */
export function preferences() {
  /** @type {Partial<Preferences>} */
  const { name = "", sound = true, lobby = false, language } = load("preferences", {});
  const spoken = [language ?? "", ...navigator.languages].find((tag) => /^(en|fa)\b/i.test(tag)) ?? "en";
  return { name, sound, lobby, language: /^fa/i.test(spoken) ? "fa" : "en" };
}

/** @param {Partial<Preferences>} chosen */
export function prefer(chosen) {
  save("preferences", { ...load("preferences", {}), ...chosen });
}
