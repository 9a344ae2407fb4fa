/** How finished games went for the player, and the score that they add up to. Nothing here has effects. */
import { isSamePerson, nameKey } from "../language/names.js";

/** @import { Record } from "../protocol.js" */

/** @typedef {{name: string, strength?: number | undefined}} Opponent The computer has a strength. */

/**
 * @typedef {object} Result
 * @property {string} key Of the game, among those of every server.
 * @property {string} [player] The name of whoever played it. Without one, it counts for anyone in this browser.
 * @property {Opponent} opponent
 * @property {boolean | null} won Null if nobody did.
 * @property {boolean} hinted
 * @property {number} turns
 * @property {number} endedAt In seconds since 1970.
 */

/**
 * @typedef {object} Tally
 * @property {string} player
 * @property {Opponent} opponent
 * @property {boolean} hinted Games with hints have a tally of their own.
 * @property {number} won
 * @property {number} lost
 * @property {number} run How many of the latest games were won or, below zero, lost.
 */

/** @typedef {"tonight" | "month" | "all"} Period Over which the standings count. */

export const STRENGTHS = [1, 2, 3, 4, 5, 6];
const LONG_RUN = 3;
const DAWN = 6; // o'clock, when one evening gives way to the next

/** @param {Opponent} opponent The same for all games against one friend, or one level. */
export const rivalOf = ({ name, strength }) => (strength ? `level ${strength}` : `friend ${nameKey(name)}`);

/**
 * @param {Opponent} opponent Someone who shares the player's name is one person, whichever of them came first.
 * @param {string} player
 */
export const personOf = (opponent, player) =>
  !opponent.strength && isSamePerson(player, opponent.name) ? { name: player } : opponent;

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
    opponent,
    won: winner === null ? null : winner === seat,
    hinted: Boolean(hinted),
    turns: last.turn,
    endedAt: ended_at ?? Date.now() / 1000,
  };
}

/**
 * @param {Result[]} results The latest first.
 * @param {string} viewer The name of whoever uses the tab.
 * @returns {Tally[]} In the same order, for each person who has played in this browser.
 */
export function talliesOf(results, viewer) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const result of results) {
    const { hinted, won } = result;
    if (won === null) continue;
    const player = result.player || viewer;
    const opponent = personOf(result.opponent, player);
    const key = `${hinted} ${nameKey(player)} ${rivalOf(opponent)}`;
    const tally = tallies.get(key) ?? { player, opponent, hinted, won: 0, lost: 0, run: 0 };
    if (won) tally.won += 1;
    else tally.lost += 1;
    if (!tally.won || !tally.lost) tally.run = tally.won - tally.lost;
    tallies.set(key, tally);
  }
  return [...tallies.values()];
}

/**
 * @param {Tally} tally
 * @param {boolean} won The game that has just ended.
 * @returns {number | null} The level to try next, after three wins or three losses in a row.
 */
export function suggestedStrength({ opponent: { strength }, run }, won) {
  if (!strength || (won ? run : -run) < LONG_RUN) return null;
  const next = strength + (won ? 1 : -1);
  return STRENGTHS.includes(next) ? next : null;
}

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
