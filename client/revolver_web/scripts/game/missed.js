/** What happened while the player was not looking. */
import { heardIn, isChosenBy, seatedAt } from "./game.js";

/** @import { LogEntry, Game } from "./game.js" */

/**
 * @param {Game} game
 * @returns {LogEntry[]} What the player has since acted on or answered was seen, on whichever device.
 */
export function missedIn(game) {
  const seat = seatedAt(game)?.seat;
  if (seat === undefined) return [];
  let acted = 0;
  let answered = 0;
  for (const entry of game.log) {
    if ("said" in entry && entry.seat === seat) answered = entry.number;
    if ("event" in entry && isChosenBy(game, entry.event)) acted = entry.seq;
  }
  return heardIn(game).filter((entry) => {
    if ("event" in entry) return entry.seq > Math.max(acted, game.seen.seq);
    return "said" in entry && entry.seq >= acted && entry.number > Math.max(answered, game.seen.said);
  });
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function caughtUp(game) {
  return { ...game, seen: { seq: game.seq, said: Math.max(game.said, game.seen.said) } };
}
