/** How finished games went for the player, and the score that they add up to. Nothing here has effects. */

/** @import { Record } from "../protocol.js" */

/** @typedef {{name: string, strength?: number | undefined}} Opponent The computer has a strength. */

/**
 * @typedef {object} Result
 * @property {string} key Of the game, among those of every server.
 * @property {string} rival The same for all games against one friend, or one level.
 * @property {Opponent} opponent
 * @property {boolean | null} won Null if nobody did.
 * @property {boolean} hinted
 * @property {number} turns
 * @property {number} endedAt In seconds since 1970.
 */

/**
 * @typedef {object} Tally
 * @property {Opponent} opponent
 * @property {boolean} hinted Games with hints have a tally of their own.
 * @property {number} won
 * @property {number} lost
 * @property {number} run How many of the latest games were won or, below zero, lost.
 */

/** @param {Opponent} opponent A friend is the same friend in capitals, without accents, or typed on an Arabic keyboard. */
export function rivalOf({ name, strength }) {
  if (strength) return `level ${strength}`;
  const bare = name
    .normalize("NFKD")
    .replace(/[\p{Mn}\p{Cf}ـ]/gu, "")
    .replace(/\s+/g, " ");
  return `friend ${bare.toLowerCase().replace(/[يى]/g, "ی").replaceAll("ك", "ک")}`;
}

/**
 * @param {string} key
 * @param {number | null} seat
 * @param {Record} record
 * @returns {Result | null} Null for a game that was watched, a lesson, or called off.
 */
export function resultOf(key, seat, { steps, strength, lesson, winner, ending, hinted, ended_at }) {
  const last = steps.at(-1);
  if (seat === null || lesson || ending === "called_off" || !last) return null;
  const opponent = { name: last.decks[1 - seat]?.name ?? "", strength };
  return {
    key,
    rival: rivalOf(opponent),
    opponent,
    won: winner === null ? null : winner === seat,
    hinted: Boolean(hinted),
    turns: last.turn,
    endedAt: ended_at ?? Date.now() / 1000,
  };
}

/**
 * @param {Result[]} results The latest first.
 * @returns {Tally[]} In the same order.
 */
export function talliesOf(results) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const { rival, opponent, hinted, won } of results) {
    if (won === null) continue;
    const key = `${hinted} ${rival}`;
    const tally = tallies.get(key) ?? { opponent, hinted, won: 0, lost: 0, run: 0 };
    if (won) tally.won += 1;
    else tally.lost += 1;
    if (!tally.won || !tally.lost) tally.run = tally.won - tally.lost;
    tallies.set(key, tally);
  }
  return [...tallies.values()];
}
