/** What really happened in a finished game: its hits and near misses, and the short film that shows them. */
import { moversAt } from "./replay.js";

/** @import { EventJson, Record } from "../protocol.js" */
/** @import { Narrator } from "./narration.js" */

/**
 * @typedef {object} Beat A hit, or a near miss.
 * @property {number} step
 * @property {number} turn
 * @property {string} room
 * @property {string} text
 * @property {EventJson} [attack] Without one, both players stood there.
 */
/** @typedef {{step: number, ms: number}} Shot How long the film stays on a step. */

const MOST_NEAR_MISSES = 3;
const MOST_OTHER_SHOTS = 20; // counted from the end, so that a long game makes a short film too
export const WALK_MS = 550;
export const MOMENT_MS = 1900;

/**
 * @param {Narrator} narrator
 * @param {Record} record
 * @returns {Beat[]} Every hit and the first few near misses, in order.
 */
export function storyOf(narrator, record) {
  const hits = record.steps.flatMap(({ events }, step) =>
    events
      .filter(({ hit }) => hit)
      .map((attack) => {
        const room = narrator.struck(attack) ?? "";
        return { step, turn: attack.turn ?? 0, room, text: narrator.hit(attack), attack };
      }),
  );
  const nearMisses = [...nearMissesIn(narrator, record)].slice(0, MOST_NEAR_MISSES);
  return [...hits, ...nearMisses].sort((one, other) => one.step - other.step);
}

/**
 * Both players in one room, and an attack on the room that its target had only just left.
 * @param {Narrator} narrator
 * @param {Record} record
 * @returns {Generator<Beat>}
 */
function* nearMissesIn(narrator, { steps }) {
  const { words, board } = narrator;
  /** @type {{room?: string | null, turn: number}[]} The last room that each seat left. */
  const left = [];
  for (const [step, { turn, events, decks }] of steps.entries()) {
    for (const attack of events) {
      const { seat, room, hit, effect } = attack;
      const last = left[1 - seat];
      if (hit !== false || effect || !room || last?.room !== room || last.turn < turn - 1) continue;
      const facts = { turn, name: narrator.name(seat), room: narrator.room(room) };
      yield { step, turn, room, text: words.say("replay.too_late", facts), attack };
    }
    const movers = moversAt(steps, step);
    for (const seat of movers) left[seat] = { room: steps[step - 1]?.decks[seat]?.room, turn };
    const { room } = decks[0];
    if (!room || room !== decks[1].room || movers.length === 0) continue;
    const key = board.viewer === null ? "replay.same_room.them" : "replay.same_room.you";
    yield { step, turn, room, text: words.say(key, { turn, room: narrator.room(room) }) };
  }
}

/**
 * @param {Record} record
 * @param {Beat[]} story
 * @returns {Shot[]} The story's steps, and the latest of those in which someone moved or missed.
 */
export function filmOf({ steps }, story) {
  const beats = story.map(({ step }) => step);
  const isWorthSeeing = (/** @type {number} */ step) =>
    moversAt(steps, step).length > 0 || steps[step]?.events.some(({ hit }) => hit === false);
  const others = [...steps.keys()].filter(isWorthSeeing).slice(-MOST_OTHER_SHOTS);
  const shown = [...new Set([...beats, ...others])].sort((one, other) => one - other);
  return shown.map((step) => {
    const walking = moversAt(steps, step).length > 0 ? WALK_MS : 0;
    return { step, ms: beats.includes(step) ? walking + MOMENT_MS : walking || MOMENT_MS / 2 };
  });
}
