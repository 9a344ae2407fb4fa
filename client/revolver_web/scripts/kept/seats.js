/** This browser's seats. Each `host` is a new server at the same address, so they go by its id. */
import { load, save } from "./storage.js";

/**
 * @typedef {object} SavedSeat
 * @property {string} server
 * @property {string} code
 * @property {string} token
 * @property {string} [opponent]
 * @property {number} [strength] Of the computer, in a practice game.
 * @property {boolean} [isRematch] It began while the player was away.
 * @property {boolean} [yourMove] As last known.
 * @property {number} [seq] How many actions the player has seen,
 * @property {number} [said] and how many lines of chat.
 * @property {string[]} [outbox] Chat that the server has not acknowledged.
 * @property {number} [endedAt] By `Date.now`. The seat is kept for two more weeks, for chat and a rematch.
 * @property {boolean} [hasOffered] A rematch, which may begin at any time, so the seat outlasts those weeks.
 * @property {boolean} [recorded] The finished game's record need not be fetched again.
 * @property {boolean} [gone] Its server no longer has it.
 */

const MOST_SEATS = 50; // unfinished, and as many finished
const DAY_MS = 24 * 3600 * 1000;
const FINISHED_FOR_MS = 14 * DAY_MS;
const OFFERED_FOR_MS = 365 * DAY_MS;

/** @returns {SavedSeat[]} The latest first. */
const all = () => load("seats", []).filter(isOfUse);

/** @param {string | undefined} server */
export const seatsAt = (server) => all().filter((seat) => seat.server === server);

/** @param {SavedSeat} seat It goes first, and keeps the fields that it does not name. */
export function saveSeat(seat) {
  const seats = [{ ...all().find(isSame(seat)), ...seat }, ...allBut(seat)];
  const finished = seats.filter(({ endedAt }) => endedAt);
  const unfinished = seats.filter(({ endedAt }) => !endedAt);
  save("seats", [...unfinished.slice(0, MOST_SEATS), ...finished.slice(0, MOST_SEATS)]);
}

/**
 * @param {SavedSeat} seat If it is still kept, it stays where it is.
 * @param {Partial<SavedSeat>} fields
 */
export function amendSeat(seat, fields) {
  const amended = all().map((other) => (isSame(seat)(other) ? { ...other, ...fields } : other));
  save("seats", amended);
}

/** @param {SavedSeat} seat */
export function forgetSeat(seat) {
  save("seats", allBut(seat));
}

/** @param {SavedSeat} seat */
const allBut = (seat) => all().filter((other) => !isSame(seat)(other));

/**
 * @param {SavedSeat} seat A private link may bring the other seat of the same table.
 * @returns {(other: SavedSeat) => boolean}
 */
const isSame = (seat) => (other) =>
  other.server === seat.server && other.code === seat.code && other.token === seat.token;

/** @param {SavedSeat | null} seat The computer neither chats nor offers a rematch. */
function isOfUse(seat) {
  if (!seat?.endedAt) return Boolean(seat?.token);
  const lasts = seat.hasOffered ? OFFERED_FOR_MS : FINISHED_FOR_MS;
  return Date.now() - seat.endedAt < lasts && !(seat.strength && seat.recorded);
}
