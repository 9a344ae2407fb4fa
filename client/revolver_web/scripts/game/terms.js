/** A table's terms, in words. */

/** @import { Words } from "../language/words.js" */

/** @typedef {{clock?: number | null, days?: number, notebook?: boolean}} Terms */

/**
 * @param {Words} words
 * @param {Terms} terms For a row of a list.
 */
export function termsInBrief(words, { clock, days, notebook }) {
  const timed = clock
    ? words.say("lobby.timed", { time: words.duration(clock) })
    : words.say("lobby.no_clock");
  const time = days ? words.say("days.short", { time: words.count("days", days) }) : timed;
  return notebook ? [time] : [time, words.say("lobby.no_notebook")];
}

/**
 * @param {Words} words
 * @param {Terms} terms For someone who must decide on them.
 */
export function termsInFull(words, { clock, days, notebook }) {
  const timed = clock
    ? words.say("terms.timed", { time: words.duration(clock) })
    : words.say("terms.no_clock");
  const time = days ? words.say("days.terms", { time: words.count("days", days) }) : timed;
  return `${time} ${words.say(notebook ? "terms.notebook" : "terms.no_notebook")}`;
}
