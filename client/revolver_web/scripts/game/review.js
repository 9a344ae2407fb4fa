/** A record's review, as sentences. */
import { Narrator } from "./narration.js";
import { boardAt } from "./replay.js";

/** @import { Mistake, Record } from "../protocol.js" */

/** @typedef {{step: number, text: string}} Verdict */

/**
 * @param {Narrator} narrator Of any position in the game.
 * @param {Record} record
 * @returns {Verdict[]} Every hit and the costliest choices, in order.
 */
export function verdictsOn(narrator, record) {
  const mistakes = (record.analysis?.mistakes ?? []).map((each) => mistakeIn(narrator, record, each));
  return [...mistakes, ...hitsIn(narrator, record)].sort((one, other) => one.step - other.step);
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
 * @param {Narrator} narrator
 * @param {Record} record
 * @returns {Verdict[]}
 */
function hitsIn(narrator, { steps }) {
  return steps.flatMap(({ events }, step) =>
    events
      .filter((event) => event.hit)
      .map((event) => {
        const room = narrator.room(narrator.struck(event));
        const facts = { turn: event.turn ?? 0, name: narrator.name(event.seat), room };
        return { step, text: narrator.words.say(`review.hit.${event.effect ?? event.kind}`, facts) };
      }),
  );
}

/**
 * @param {Narrator} narrator
 * @param {Record} record
 * @param {Mistake} mistake
 * @returns {Verdict}
 */
function mistakeIn({ words, board }, record, { step, seat, chance, better, better_chance }) {
  const before = new Narrator(words, boardAt(board, { record, at: Math.max(0, step - 1), viewer: null }));
  const [action] = record.steps[step]?.events ?? [];
  const [played] = action ? before.event(action) : [];
  const text = words.say("review.mistake", {
    turn: before.board.turn,
    played: played?.text ?? "",
    chance,
    better: before.advised(better, before.board.sides[seat]?.room),
    better_chance,
  });
  return { step, text };
}
