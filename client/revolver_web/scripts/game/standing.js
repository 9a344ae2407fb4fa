/** How the player's games stand, by what is kept of each and what its server last said. */

/** @import { Peek } from "../protocol.js" */
/** @import { SavedSeat } from "../kept/seats.js" */
/** @import { State } from "../store.js" */

/**
 * @typedef {object} Standing
 * @property {SavedSeat} seat
 * @property {string[]} news Sentences' keys. A finished game has none unless something has happened since.
 * @property {number} turn Zero unless the game is known to be under way.
 * @property {boolean} isAwaited By a person.
 */

/**
 * @param {State} state
 * @returns {Standing[]} Those that wait for the player first, and practice last.
 */
export function standingsIn({ seats, peeks, isCutOff }) {
  return seats
    .map((seat) => standingOf(seat, peeks[seat.token], isCutOff))
    .filter(({ seat, news }) => !seat.endedAt || news.length > 0)
    .sort((one, other) => rankOf(one) - rankOf(other));
}

/** @param {Standing} standing */
const rankOf = ({ seat, isAwaited }) => (isAwaited ? 0 : seat.strength ? 3 : seat.gone ? 2 : 1);

/**
 * @param {SavedSeat} seat
 * @param {Peek | undefined} peek
 * @param {boolean} isCutOff
 * @returns {Standing}
 */
function standingOf(seat, peek, isCutOff) {
  if (seat.gone) return { seat, news: ["games.gone"], turn: 0, isAwaited: false };
  const isAsked = peek?.rematch !== undefined && peek.rematch !== peek.seat;
  const news = [
    seat.isRematch && seat.seq === undefined && "games.rematch_begun",
    !seat.endedAt && (isCutOff ? "games.unknown" : progressOf(seat, peek)),
    peek?.rematch !== undefined && (isAsked ? "games.rematch_asked" : "games.rematch_offered"),
    (peek?.said ?? 0) > (seat.said ?? 0) && "games.new_chat",
  ].filter((key) => typeof key === "string");
  const turn = peek?.phase === "playing" ? peek.turn : 0;
  return { seat, news, turn, isAwaited: !seat.strength && (isAsked || news.includes("games.your_move")) };
}

/**
 * @param {SavedSeat} seat
 * @param {Peek | undefined} peek
 */
function progressOf({ opponent, yourMove }, peek) {
  if (peek?.phase === "over") return "games.over";
  if (!opponent) return "games.waiting";
  if (yourMove === undefined) return null;
  return yourMove ? "games.your_move" : "games.their_move";
}
