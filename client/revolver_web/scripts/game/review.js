/** What finished games teach: the chances, the turning points, and the habits that give a player away. */

import { Cards } from "./cards.js";
import { Narrator } from "./narration.js";
import { boardAt } from "./replay.js";

/** @import { Record, Tells } from "../protocol.js" */
/** @import { Words } from "../language/words.js" */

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
