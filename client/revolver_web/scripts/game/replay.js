/** A finished game, and a position in it. */
import { masked, sideOf } from "./board.js";

/** @import { Record } from "../protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Narrator } from "./narration.js" */

/** @typedef {{record: Record, at: number, viewer: number | null}} Replay With no viewer, all is shown. */
/** @typedef {{room: string, turn: number}} Stop */

/**
 * @param {Board} last How the game ended.
 * @param {Replay} replay
 * @returns {Board}
 */
export function boardAt(last, { record, at, viewer }) {
  const step = record.steps[at];
  if (!step) return last;
  const { turn, active, energy, flooded } = step;
  const sides = step.decks.map((deck, seat) => {
    const side = { ...sideOf(deck), name: last.sides[seat]?.name ?? deck.name };
    return viewer === null || viewer === seat ? side : masked(side);
  });
  const board = { ...last, viewer, near: viewer ?? last.near, sides, turn, active, energy, flooded };
  return at === record.steps.length - 1
    ? board
    : { ...board, phase: turn ? "playing" : "setup", winner: null };
}

/** @param {Replay} replay What its viewer saw of the step. */
export function eventsAt({ record, at, viewer }) {
  const step = record.steps[at];
  return (viewer === null ? step?.events : step?.seen[viewer]) ?? [];
}

/**
 * @param {Record} record
 * @param {number} seat
 * @param {number} upTo A step.
 * @returns {Stop[]} The rooms that the seat went through, each with the turn in which it got there.
 */
export function pathOf({ steps }, seat, upTo = steps.length - 1) {
  return steps.slice(0, upTo + 1).flatMap(({ decks, turn }, at) => {
    const room = decks[seat]?.room;
    const from = steps[at - 1]?.decks[seat]?.room;
    return room && room !== from ? [{ room, turn: from ? turn : 0 }] : [];
  });
}

/**
 * @param {Narrator} narrator
 * @param {Record} record
 * @param {number} seat
 */
export function pathInWords(narrator, record, seat) {
  const { words } = narrator;
  const stops = pathOf(record, seat).map(({ room, turn }) =>
    words.say(turn ? "replay.stop" : "replay.first_stop", { turn, room: narrator.room(room) }),
  );
  return words.say("replay.path", { name: narrator.name(seat), stops: words.join(stops) });
}
