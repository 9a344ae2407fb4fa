/** A record's review, as sentences. */
import { Narrator } from "./narration.js";
import { boardAt } from "./replay.js";

/** @import { Mistake, Record } from "../protocol.js" */

/** @typedef {{step: number, text: string, isOwn?: boolean, isOnRequest?: boolean}} Verdict */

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
 * @param {Narrator} narrator Of any position in the game.
 * @param {Record} record
 * @param {number | null} player The seat of whoever reads it, or null for a watcher.
 * @returns {Verdict[]} The player's own turning points, and then every hit and the other costly choices.
 */
export function verdictsOn(narrator, record, player) {
  const mistakes = (record.analysis?.mistakes ?? []).map((each) => mistakeIn(narrator, record, each, player));
  const all = [...mistakes, ...hitsIn(narrator, record)].sort((one, other) => one.step - other.step);
  return [...all.filter(({ isOwn }) => isOwn), ...all.filter(({ isOwn }) => !isOwn)];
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
    events.filter((event) => event.hit).map((event) => ({ step, text: narrator.hit(event) })),
  );
}

/**
 * @param {Narrator} narrator
 * @param {Record} record
 * @param {Mistake} mistake
 * @param {number | null} player
 * @returns {Verdict}
 */
function mistakeIn({ words, board }, record, mistake, player) {
  const { step, seat, chance, because = [], better, better_chance, puzzle } = mistake;
  const isOwn = seat === player;
  const shown = boardAt(board, { record, at: Math.max(0, step - 1), viewer: null });
  const isExplained = isOwn && because.length > 0; // a replay may be older than the reasons
  const before = new Narrator(words, { ...shown, viewer: isExplained ? seat : null });
  const [action] = record.steps[step]?.events ?? [];
  const [played] = action ? before.event(action) : [];
  const text = words.say(isExplained ? "review.own_mistake" : "review.mistake", {
    why: before.because(because),
    turn: before.board.turn,
    played: played?.text ?? "",
    chance,
    better: before.advised(better, before.board.sides[seat]?.room),
    better_chance,
    better_why: before.because(puzzle?.options[0]?.because ?? []),
  });
  const isComputers = Boolean(record.strength) && player === 0 && !isOwn;
  return { step, text, isOwn, isOnRequest: isComputers && "because" in mistake };
}
