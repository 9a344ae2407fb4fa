/** The habits that give a player away, as sentences. */
import { Cards } from "./cards.js";

/** @import { Tells } from "../protocol.js" */
/** @import { Words } from "../language/words.js" */

/**
 * @param {Words} words
 * @param {Tells} found
 * @returns {string[]} One for each habit, the plainest first.
 */
export function tellsInWords(words, { tells, mansion }) {
  const cards = new Cards(words, mansion);
  return tells.map(({ kind, cue, room, ...counts }) =>
    words.say(`tells.${kind}`, { ...counts, cue: cards.room(cue), room: cards.room(room) }),
  );
}
