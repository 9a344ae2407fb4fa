/** The player's latest results against one level of the computer. */
import { load, save } from "./storage.js";

/** @typedef {{code: string, strength: number, won: boolean, length: number}} Streak */

export const STRENGTHS = [1, 2, 3, 4, 5, 6];
const LONG_ENOUGH = 3;

/** @returns {Streak} */
const streak = () => load("streak", { code: "", strength: 0, won: false, length: 0 });

/**
 * @param {string} code Of the game, which counts once however often its end is seen.
 * @param {number} strength
 * @param {boolean} won
 */
export function countResult(code, strength, won) {
  const before = streak();
  if (before.code === code) return;
  const goesOn = before.strength === strength && before.won === won;
  save("streak", { code, strength, won, length: goesOn ? before.length + 1 : 1 });
}

/**
 * @param {string} code Of a finished game.
 * @returns {number | null} The level to try next, after three wins or three losses in a row.
 */
export function suggestedStrength(code) {
  const latest = streak();
  const next = latest.strength + (latest.won ? 1 : -1);
  return latest.code === code && latest.length >= LONG_ENOUGH && STRENGTHS.includes(next) ? next : null;
}
