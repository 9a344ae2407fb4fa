/** Questions that the player must answer before the page can go on. They are put one at a time. */
import { change } from "../state.js";

/** @import { Facts } from "../language/words.js" */

/**
 * @typedef {object} Question
 * @property {string[]} text Sentences' keys,
 * @property {string[]} answers and those of its buttons, the likeliest first.
 * @property {Facts} facts For all of them.
 * @property {(answer: string) => void} settle
 */

let last = Promise.resolve("");

/**
 * @param {string[]} text
 * @param {string[]} answers
 * @param {Facts} facts
 * @returns {Promise<string>} One of the answers. It is empty if the player backs out.
 */
export function askPlayer(text, answers, facts = {}) {
  last = last.then(() => new Promise((settle) => change({ question: { text, answers, facts, settle } })));
  return last;
}
