/** A turning point to try again, made from the record alone. */
import { ownSide } from "./board.js";
import { greeted, seatedAt } from "./game.js";
import { caughtUp } from "./log.js";

/** @import { ActionJson, Option } from "../protocol.js" */
/** @import { Game } from "./game.js" */
/** @import { Narrator } from "./narration.js" */

/**
 * @typedef {object} Puzzle
 * @property {number} step
 * @property {Game} game As its player had it then.
 * @property {ActionJson} played
 * @property {Option[]} options The best first.
 * @property {Option} [tried]
 * @property {boolean} [isGivenAway] The player asked for the best.
 */

// How far below the best chance a choice may be, in points, and still be rated so.
const AS_GOOD = 2;
const CLOSE = 8;

/** @param {Game} game The player's own turning points that can be tried again, in order. */
export function turningPointsOf(game) {
  const mistakes = game.record?.analysis?.mistakes ?? [];
  return mistakes.filter(({ seat, puzzle }) => puzzle?.options.length && seat === seatedAt(game)?.seat);
}

/**
 * @param {Game} game
 * @param {number} step
 * @returns {Puzzle | undefined}
 */
export function puzzleAt(game, step) {
  const { puzzle, seat = 0 } = turningPointsOf(game).find((each) => each.step === step) ?? {};
  if (!puzzle || !game.record) return undefined;
  const { played, options } = puzzle;
  const events = game.record.steps.slice(0, step).flatMap(({ seen }) => seen[seat] ?? []);
  const view = { ...puzzle.view, legal: options.map(({ action }) => action) };
  // A greeting of its own makes it another game to the views, which then keep nothing of the real one.
  const then = greeted({ ...game.greeting }, { type: "update", seq: step, events, view });
  return { step, game: { ...caughtUp(then), away: [] }, played, options };
}

/**
 * @param {ActionJson} one
 * @param {ActionJson} other
 */
export const isSameAction = (one, other) => one.kind === other.kind && one.room === other.room;

/**
 * @param {Narrator} narrator
 * @param {Puzzle} puzzle
 * @param {Option} option
 * @returns {{rating: "best" | "close" | "worse", title: string, text: string}} How it rates, and why.
 */
export function ratingOf(narrator, { options, played, isGivenAway }, option) {
  const { words, board } = narrator;
  const { chance } = option;
  const best = options[0]?.chance ?? chance;
  const action = narrator.advised(option.action, ownSide(board)?.room);
  const why = narrator.because(option.because);
  if (isGivenAway) return { rating: "best", title: words.say("puzzle.best", { chance, action }), text: why };
  const lesser = best - chance <= CLOSE ? "close" : "worse";
  const rating = best - chance <= AS_GOOD ? "best" : lesser;
  const choice = words.say("puzzle.choice", { action });
  const title = isSameAction(option.action, played) ? `${choice} ${words.say("puzzle.as_played")}` : choice;
  return { rating, title, text: `${words.say(`puzzle.rating.${rating}`, { chance, best })} ${why}` };
}
