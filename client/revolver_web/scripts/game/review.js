/** What finished games teach: the chances, the turning points, which can be tried again, and the player's habits. */

import { ownSide } from "./board.js";
import { Cards } from "./cards.js";
import { greeted, seatedAt } from "./game.js";
import { caughtUp } from "./log.js";
import { Narrator } from "./narration.js";
import { boardAt } from "./replay.js";

/** @import { Words } from "../language/words.js" */
/** @import { ActionJson, Option, Record, Tells } from "../protocol.js" */
/** @import { Game } from "./game.js" */

/** @typedef {{text: string, why: string, chance: number}} Choice */
/**
 * @typedef {object} TurningPoint
 * @property {number} step
 * @property {number} seat
 * @property {number} turn
 * @property {string | null | undefined} room Where its player stood.
 * @property {Choice} played
 * @property {Choice & {room?: string | null, isMove: boolean}} better With the room where it acts.
 */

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

/**
 * @param {Record} record
 * @param {number} seat
 * @returns {[step: number, chance: number][]} Its chance of winning. A choice that the review names has its own.
 */
export function chancesOf({ analysis }, seat) {
  const points = new Map(analysis?.chances.map(({ step, chances }) => [step, chances[seat] ?? 0]));
  for (const mistake of analysis?.mistakes ?? []) {
    if (mistake.seat === seat) points.set(mistake.step, mistake.chance);
  }
  return [...points].sort(([one], [other]) => one - other);
}

/**
 * @param {Narrator} narrator
 * @param {Record} record
 * @returns {string[]} What limits the review.
 */
export function caveatsOn({ words }, { analysis, steps }) {
  const last = analysis?.chances.at(-1)?.step ?? steps.length - 1;
  return [
    ...(analysis?.stands_in ? [words.say("stand_in.review")] : []),
    ...(last < steps.length - 1 ? [words.say("review.cut_short", { turn: steps[last]?.turn ?? 0 })] : []),
  ];
}

/**
 * @param {Narrator} narrator Of any position in the game.
 * @param {Record} record
 * @param {number | null} player The seat of whoever reads it. Reasons speak to the one who chose, so others get none.
 * @returns {TurningPoint[]}
 */
export function turningPointsIn({ words, board }, record, player) {
  return (record.analysis?.mistakes ?? []).map((mistake) => {
    const { step, seat, chance, because = [], better, better_chance, puzzle } = mistake;
    const isOwn = seat === player;
    const shown = boardAt(board, { record, at: Math.max(0, step - 1), viewer: null });
    const before = new Narrator(words, { ...shown, viewer: isOwn ? seat : null });
    const room = shown.sides[seat]?.room;
    const [action] = record.steps[step]?.events ?? [];
    const [played] = action ? before.event(action) : [];
    return {
      step,
      seat,
      turn: shown.turn,
      room,
      played: { text: played?.text ?? "", why: isOwn ? before.because(because) : "", chance },
      better: {
        text: words.say("playback.better_choice", { action: before.advised(better, room) }),
        why: isOwn ? before.because(puzzle?.options[0]?.because ?? []) : "",
        chance: better_chance,
        room: better.room ?? room,
        isMove: better.kind === "move" || better.kind === "retreat",
      },
    };
  });
}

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
