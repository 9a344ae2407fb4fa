/**
 * This browser's seats. Each `host` is a new server at the same address, so they go by its id.
 *
 * A seat against a person is kept for good, whatever a server says of it: a backup may take its game away for a
 * while, or bring a finished one back to life. Only seats against the computer ever make room.
 */
import { load, reportSaving, save } from "./local.js";

/**
 * @typedef {object} SavedSeat
 * @property {string} server
 * @property {string} code
 * @property {string} token
 * @property {number} [seat] Once the server has said which.
 * @property {string} [player] The id of the player who has it in their list.
 * @property {string[]} [notOf] The ids of those whose it is known not to be,
 * @property {string} [playedAs] and its own name, if one of them has said so.
 * @property {string} [opponent]
 * @property {number} [strength] Of the computer, in a practice game.
 * @property {string} [challenged] For whom its table waits.
 * @property {boolean} [yourMove] As last known,
 * @property {number} [turn] and the turn.
 * @property {number} [seq] How many actions the player has seen,
 * @property {number} [said] and how many lines of chat.
 * @property {string[]} [outbox] Chat that the server has not acknowledged.
 * @property {string} [draft] Chat that is typed, and not sent.
 * @property {number} [endedAt] When the player saw the end, by `Date.now`.
 * @property {number | null} [winner] Once the game is known to be over.
 * @property {string} [rematch] The code of the rematch that has begun.
 * @property {boolean} [wentBack] Its server has gone back to an earlier copy, and the player has yet to see it.
 * @property {boolean} [gone] Its server did not have it, when last asked,
 * @property {boolean} [cleared] and the player has taken it off the list.
 */

const MOST_PRACTICE_SEATS = 50;

/** @returns {SavedSeat[]} The latest first. */
const all = () => load("seats", (found) => (Array.isArray(found) ? found.filter(isSound) : []));

/** @param {any} seat */
const isSound = (seat) =>
  [seat?.server, seat?.code, seat?.token].every((part) => typeof part === "string") &&
  Array.isArray(seat.outbox ?? []);

/** @param {SavedSeat} seat One browser can hold both seats of a table, and one token can open two rematches. */
export const keyOf = ({ server, code, token }) => `${server} ${code} ${token}`;

/** @param {string | undefined} server */
export const seatsAt = (server) => all().filter((seat) => seat.server === server);

/** Whether this browser has sat at any table but a lesson's, on any server. */
export const hasPlayed = () => all().length > 0;

/** @returns {{[lesson: number]: SavedSeat | "over"}} A lesson's seat is kept apart, and only until it ends. */
export const lessonsBegun = () => load("lessons", (found) => (found?.constructor === Object ? found : {}));

/**
 * @param {number} lesson
 * @param {SavedSeat | "over"} progress
 */
export function saveLesson(lesson, progress) {
  save("lessons", { ...lessonsBegun(), [lesson]: progress });
}

/** @param {SavedSeat} seat It is given back with all that is saved of it. */
export const findSeat = (seat) => all().find((other) => keyOf(other) === keyOf(seat));

/** @param {SavedSeat} seat It goes first, and keeps the fields that it does not name. */
export function saveSeat(seat) {
  store([{ ...findSeat(seat), ...seat }, ...allBut(seat)]);
}

/**
 * @param {SavedSeat} seat If it is saved, it stays where it is.
 * @param {Partial<SavedSeat>} fields
 */
export function amendSeat(seat, fields) {
  const seats = all();
  const amended = seats.map((other) => (keyOf(other) === keyOf(seat) ? { ...other, ...fields } : other));
  if (JSON.stringify(amended) !== JSON.stringify(seats)) store(amended);
}

/** @param {SavedSeat} seat One that never led to a game: its table was withdrawn, or its `join` refused. */
export function forgetSeat(seat) {
  store(allBut(seat));
}

/** @param {SavedSeat} seat */
const allBut = (seat) => all().filter((other) => keyOf(other) !== keyOf(seat));

/** @param {SavedSeat[]} seats The oldest practice gives way to the cap or a full storage, finished games first. */
function store(seats) {
  const practice = seats.filter(({ strength }) => strength);
  const ranked = [...practice.filter((seat) => !seat.endedAt), ...practice.filter((seat) => seat.endedAt)];
  /** @param {number} count */
  const withPractice = (count) => seats.filter((seat) => !seat.strength || ranked.indexOf(seat) < count);
  function* withLessPractice() {
    const least = seats[0]?.strength ? 1 : 0; // the game in hand does not give way to itself
    for (let count = ranked.length - 1; count >= least; count--) yield withPractice(count);
  }
  reportSaving(save("seats", withPractice(MOST_PRACTICE_SEATS), withLessPractice()));
}
