/** A finished game, shown from its record alone, and a position in it. */

import { masked, sideOf } from "./board.js";
import { greeted } from "./game.js";

/** @import { Deck, House, PublicDeck, Record, WatcherView } from "../protocol.js" */
/** @import { Game, Greeting } from "./game.js" */
/** @import { Board } from "./board.js" */
/** @import { Narrator } from "./narration.js" */
/** @import { Puzzle } from "./review.js" */

/** @typedef {{record: Record, at: number, viewer: number | null, puzzle?: Puzzle}} Replay With no viewer, all is shown. */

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

/** @param {{game: Game | null, replay: Replay | null}} shown What led to the position, as its viewer saw it. */
export function latestIn({ game, replay }) {
  if (!replay) return game?.latest;
  const step = replay.record.steps[replay.at];
  return replay.viewer === null ? step?.events : step?.seen[replay.viewer];
}

/**
 * @param {Record["steps"]} steps
 * @param {number} step
 * @returns {number[]} The seats that came into a room there.
 */
export const moversAt = (steps, step) =>
  [0, 1].filter(
    (seat) => (steps[step]?.decks[seat]?.room ?? null) !== (steps[step - 1]?.decks[seat]?.room ?? null),
  );

/**
 * @param {Narrator} narrator
 * @param {Record} record
 * @param {number} seat
 */
export function pathInWords(narrator, { steps }, seat) {
  const { words } = narrator;
  const stops = steps
    .filter((_, step) => moversAt(steps, step).includes(seat))
    .map(({ decks, turn }, place) =>
      words.say(place ? "replay.stop" : "replay.first_stop", {
        turn,
        room: narrator.room(decks[seat]?.room),
      }),
    );
  return words.say("replay.path", { name: narrator.name(seat), stops: words.join(stops) });
}

/** @typedef {{code: string, seat: number | null, record: Record, house: House}} FinishedGame */

/**
 * @param {FinishedGame} finished
 * @returns {Game | null} Null if the record has no steps.
 */
export function gameIn({ code, seat, record, house }) {
  const { mansion, strength, winner, ending, days, steps } = record;
  const last = steps.at(-1);
  if (!last) return null;
  const { turn, active, energy, flooded, decks } = last;
  /** @type {Greeting} */
  const greeting =
    seat !== null
      ? { type: "seated", code, seat, token: "", mansion, house, strength }
      : { type: "watching", code, mansion, house };
  /** @type {WatcherView} */
  const view = {
    ...{ phase: "over", turn, active, energy, flooded, winner, ending, days },
    players: [publicPart(decks[0]), publicPart(decks[1])],
    revealed: decks,
    score: [0, 0],
  };
  return { ...greeted(greeting, { type: "update", seq: steps.length, events: [], view }), record };
}

/**
 * @param {Deck} deck
 * @returns {PublicDeck}
 */
function publicPart({ name, traps, charge, hits_taken }) {
  return { name, traps: traps.length, charge: charge !== null, hits_taken, could_be: null };
}
