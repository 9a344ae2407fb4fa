/** How chat enters a game's log: each line once, where it was said. */

/** @import { ChatLine, ChatLog } from "../protocol.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {{said: string, seat: number, seq: number, number: number, isEarlier: boolean}} Said
 * Its number counts through a series of games. An earlier line came from the server's store, and not as it was said.
 */

/**
 * @param {Game} game
 * @param {Omit<ChatLog, "type">} stored It comes again after each reconnection.
 */
export function withStoredChat(game, stored) {
  const { lines, said } = stored;
  const first = said - lines.length + 1;
  const seen = { ...game.seen, said: Math.min(game.seen.said, said) };
  const afresh = undoesChat(game, stored) && { log: game.log.filter((entry) => !("said" in entry)), said: 0 };
  return lines.reduce((soFar, line, place) => withLine(soFar, line, first + place, true), {
    ...game,
    seen,
    ...afresh,
  });
}

/**
 * @param {Game} game
 * @param {Omit<ChatLog, "type">} stored Whether it lacks a line that is in the log, as an older backup would.
 */
export function undoesChat(game, { lines, said }) {
  return game.log.some((entry) => {
    if (!("said" in entry)) return false;
    const line = lines[entry.number - 1 - (said - lines.length)];
    return entry.number > said || (line !== undefined && line.text !== entry.said);
  });
}

/**
 * @param {Game} game
 * @param {ChatLine} line
 * @param {number} number
 * @param {boolean} isEarlier
 * @returns {Game}
 */
export function withLine(game, { text, seat, seq }, number, isEarlier) {
  if (number <= game.said) return game;
  const { greeting, log, outbox, seen } = game;
  const earlier = log.findLastIndex((entry) => "meeting" in entry || ("seq" in entry && entry.seq <= seq));
  const at = isEarlier ? earlier + 1 : log.length;
  const isOwnAndNew = "seat" in greeting && greeting.seat === seat && number > seen.said;
  const echoed = isOwnAndNew ? outbox.findIndex((sent) => gistOf(sent) === gistOf(text)) : -1;
  return {
    ...game,
    log: [...log.slice(0, at), { said: text, seat, seq, number, isEarlier }, ...log.slice(at)],
    said: number,
    outbox: outbox.filter((_, place) => place !== echoed),
  };
}

/** @param {string} text The server drops or changes what cannot be seen. */
const gistOf = (text) => text.replace(/[\p{Other}\p{Separator}]/gu, "");
