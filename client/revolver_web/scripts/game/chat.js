/** How chat enters a game's log: each line once, where it was said. */

/** @import { ChatLine, ChatLog } from "../protocol.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {{said: string, seat: number, seq: number, number: number, isKept: boolean}} Said
 * Its number counts through a series of games. A kept line came from the server's store, and not as it was said.
 */

/**
 * @param {Game} game
 * @param {ChatLog} kept It comes again after each reconnection.
 */
export function withKeptChat(game, { lines, said }) {
  const first = said - lines.length + 1;
  return lines.reduce((soFar, line, place) => withLine(soFar, line, first + place, true), game);
}

/**
 * @param {Game} game
 * @param {ChatLine} line
 * @param {number} number
 * @param {boolean} isKept
 * @returns {Game}
 */
export function withLine(game, { text, seat, seq }, number, isKept) {
  if (number <= game.said) return game;
  const { greeting, log, outbox, seen } = game;
  const earlier = log.findLastIndex((entry) => "meeting" in entry || ("seq" in entry && entry.seq <= seq));
  const at = isKept ? earlier + 1 : log.length;
  const isOwnAndNew = "seat" in greeting && greeting.seat === seat && number > seen.said;
  const echoed = isOwnAndNew ? outbox.findIndex((sent) => gistOf(sent) === gistOf(text)) : -1;
  return {
    ...game,
    log: [...log.slice(0, at), { said: text, seat, seq, number, isKept }, ...log.slice(at)],
    said: number,
    outbox: outbox.filter((_, place) => place !== echoed),
  };
}

/** @param {string} text The server drops or changes what cannot be seen. */
const gistOf = (text) => text.replace(/[\p{Other}\p{Separator}]/gu, "");
