/** The player's choices about the page itself. */

import { Words } from "../language/words.js";
import { change, state } from "../state.js";
import { prefer } from "../storage/preferences.js";

export function switchLanguage() {
  const language = state.words.language === "en" ? "fa" : "en";
  prefer({ language });
  change({ words: new Words(language), notice: "", chatNotice: "" });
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

/** @param {string} answer */
export function answerQuestion(answer) {
  const { question } = state;
  change({ question: null });
  question?.settle(answer);
}
