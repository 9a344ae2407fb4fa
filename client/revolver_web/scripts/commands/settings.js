/** The player's choices about the page itself. */
import { prefer } from "../kept/preferences.js";
import { Words } from "../language/words.js";
import { change, state } from "../store.js";

/** @import { Language } from "../language/words.js" */

/** @param {Language} language */
export async function chooseLanguage(language) {
  change({ words: await Words.load(language), notice: "" });
}

export async function switchLanguage() {
  const language = state.words.language === "en" ? "fa" : "en";
  prefer({ language });
  await chooseLanguage(language).catch(() => change({ notice: state.words.say("connection.not_now") }));
}

/** @param {boolean} sound */
export function chooseSound(sound) {
  prefer({ sound });
  change({ sound });
}

/** @param {boolean} journalOpen */
export function showJournal(journalOpen) {
  change({ journalOpen });
}
