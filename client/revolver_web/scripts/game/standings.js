/** The periods for which there are standings, and what waits to be played in their grid. */

/** @import { GameEntry, Games, Standing } from "../protocol.js" */

/** @typedef {"tonight" | "month" | "all"} Period */

const DAWN = 6; // o'clock, when one evening gives way to the next

/**
 * @param {Period} period
 * @returns {number} In seconds since 1970, by this device's own clock and time zone.
 */
export function startOf(period) {
  const start = new Date();
  if (period === "all") return 0;
  if (period === "month") return new Date(start.getFullYear(), start.getMonth()).getTime() / 1000;
  if (start.getHours() < DAWN) start.setDate(start.getDate() - 1);
  return start.setHours(DAWN, 0, 0, 0) / 1000;
}

/**
 * @param {Games | null} games The player's.
 * @param {Standing} opponent
 * @returns {GameEntry | undefined} A challenge that waits between the two, or else a game of theirs that will count.
 */
export function fixtureWith(games, { id }) {
  const theirs = games?.unfinished.filter((game) => game.opponent_id === id) ?? [];
  return theirs.find(({ phase }) => phase === "waiting") ?? theirs.find(({ lobby }) => lobby);
}
