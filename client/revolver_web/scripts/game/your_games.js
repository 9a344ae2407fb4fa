/** The player's games as the lists show them, and a table's terms. */

/** @import { GameEntry, Games, Standing } from "../protocol.js" */
/** @import { SavedSeat } from "../storage/seats.js" */
/** @import { Words } from "../language/words.js" */

/**
 * @typedef {object} YourGame
 * @property {Partial<GameEntry> & {code: string}} entry
 * @property {SavedSeat | undefined} saved This browser's seat there, if it has one.
 * @property {boolean} isListed The server keeps it up to date. Otherwise it is as it was last seen.
 * @property {string[]} news Sentences' keys. A finished game has none unless something has happened since.
 * @property {string[]} calls Those of them that wait for the player, in a game against a person.
 */

const CALLS = [
  "games.your_move",
  "games.rematch_asked",
  "games.new_chat",
  "challenge.invited",
  "games.can_claim",
];

/**
 * @param {SavedSeat} saved
 * @param {Partial<GameEntry>} entry
 */
export const isSeatOf = (saved, { code, seat }) => saved.code === code && saved.seat === seat;

/**
 * @param {GameEntry[]} listed
 * @param {SavedSeat[]} seats Those that are not listed are a guest's, another name's, or gone.
 * @param {(saved: SavedSeat) => GameEntry | undefined} peekAt
 * @param {(name: string | null | undefined) => boolean} isMuted
 * @returns {YourGame[]} The most urgent first, and practice last.
 */
export function yourGames(listed, seats, peekAt, isMuted) {
  /** @param {Partial<GameEntry>} entry */
  const seatAt = (entry) => seats.find((saved) => isSeatOf(saved, entry));
  const own = listed
    .filter(({ lesson, next_code }) => !lesson && !next_code)
    .map((entry) => ({ entry, saved: seatAt(entry), isListed: true }));
  const others = seats
    .filter((saved) => !saved.cleared && !listed.some((entry) => isSeatOf(saved, entry)))
    .filter(({ rematch, player }) => !rematch || !(player || seats.some(({ code }) => code === rematch)))
    .filter((saved) => !saved.endedAt || (peekAt(saved) && !saved.gone))
    .map((saved) => ({ entry: peekAt(saved) ?? lastSeen(saved), saved, isListed: false }));
  return [...own, ...others]
    .map((game) => {
      const { entry, saved } = game;
      const earlier = listed.find(({ next_code, seat }) => next_code === entry.code && seat === entry.seat);
      const said = (saved ?? (earlier && seatAt(earlier)))?.said ?? (entry.phase === "over" ? Infinity : 0);
      const hasChat = (entry.said ?? 0) > said && entry.spoke_last !== entry.seat && !isMuted(entry.opponent);
      const isFresh = Boolean(entry.next_code || (earlier && !saved && entry.phase === "setup"));
      const news = saved?.gone ? ["games.gone"] : newsOf(entry, saved, isFresh, hasChat);
      return { ...game, news, calls: entry.strength ? [] : news.filter((key) => CALLS.includes(key)) };
    })
    .sort((one, other) => rankOf(one) - rankOf(other) || urgencyOf(one) - urgencyOf(other));
}

/**
 * @param {SavedSeat} saved
 * @returns {YourGame["entry"]}
 */
function lastSeen({ code, opponent, strength, yourMove, winner }) {
  const phase = winner !== undefined ? "over" : opponent ? "playing" : "waiting";
  return {
    code,
    opponent,
    strength,
    your_move: yourMove,
    phase,
  };
}

/** @param {YourGame} game */
function rankOf({ entry, saved, calls }) {
  if (calls.some((key) => key !== "games.new_chat")) return 0;
  return entry.strength ? 3 : saved?.gone ? 2 : 1;
}

/** @param {YourGame} game */
const urgencyOf = ({ entry }) => (entry.clock_runs ? -1 : (entry.time_left ?? Number.MAX_SAFE_INTEGER));

/**
 * @param {YourGame["entry"]} entry
 * @param {SavedSeat | undefined} saved
 * @param {boolean} isFreshRematch
 * @param {boolean} hasChat
 */
function newsOf(entry, saved, isFreshRematch, hasChat) {
  const { phase, clock, clock_runs, rematch, seat } = entry;
  const isUnderWay = phase === "setup" || phase === "playing";
  return [
    isFreshRematch && "games.rematch_begun",
    phase === "over" ? saved && !saved.endedAt && "games.over" : progressOf(entry),
    clock && isUnderWay && (clock_runs ? "games.clock_runs" : "games.clock_waits"),
    saved?.wentBack && "games.went_back",
    rematch !== undefined && (rematch === seat ? "games.rematch_offered" : "games.rematch_asked"),
    hasChat && "games.new_chat",
  ].filter((key) => typeof key === "string");
}

/** @param {YourGame["entry"]} entry */
function progressOf({ phase, invited, challenged, your_move, time_left }) {
  if (invited) return "challenge.invited";
  if (phase === "waiting") return challenged ? "challenge.waiting" : "games.waiting";
  if (your_move) return "games.your_move";
  return time_left === 0 ? "games.can_claim" : your_move === false && "games.their_move";
}

/**
 * @param {Games | null} games The player's.
 * @param {Standing} opponent
 * @returns {GameEntry | undefined} A challenge that waits between the two, or else a game of theirs that will count.
 */
export function fixtureWith(games, { id }) {
  const theirs = games?.unfinished.filter((game) => game.opponent_id === id) ?? [];
  return theirs.find(({ phase }) => phase === "waiting") ?? theirs.find(({ lobby }) => lobby);
}

/** @typedef {{clock?: number | null, days?: number, notebook?: boolean}} Terms */

/**
 * @param {Words} words
 * @param {Terms} terms For a row of a list.
 */
export function termsInBrief(words, { clock, days, notebook }) {
  const timed = clock
    ? words.say("lobby.timed", { time: words.duration(clock) })
    : words.say("lobby.no_clock");
  const time = days ? words.say("days.short", { time: words.count("days", days) }) : timed;
  return notebook ? [time] : [time, words.say("lobby.no_notebook")];
}

/**
 * @param {Words} words
 * @param {Terms} terms For someone who must decide on them.
 */
export function termsInFull(words, { clock, days, notebook }) {
  const timed = clock
    ? words.say("terms.timed", { time: words.duration(clock) })
    : words.say("terms.no_clock");
  const time = days ? words.say("days.terms", { time: words.count("days", days) }) : timed;
  return `${time} ${words.say(notebook ? "terms.notebook" : "terms.no_notebook")}`;
}
