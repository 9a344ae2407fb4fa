/** All that the page shows, as one value that is replaced and never altered. */
import { boardOf } from "./game/board.js";
import { Narrator } from "./game/narration.js";
import { boardAt } from "./game/replay.js";
import { Words } from "./language/words.js";

/** @import { ActionJson, Error, GameEntry, Games, Invitation, Player, QrCode, Standings, Tables, Tells } from "./protocol.js" */
/** @import { Board } from "./game/board.js" */
/** @import { Game } from "./game/game.js" */
/** @import { Replay } from "./game/replay.js" */
/** @import { Puzzle } from "./game/review.js" */
/** @import { Period, Result, Tally } from "./game/results.js" */
/** @import { YourGame } from "./game/your_games.js" */
/** @import { Question } from "./live/questions.js" */
/** @import { Wall } from "./live/wall.js" */
/** @import { Server, Trouble } from "./net/server.js" */
/** @import { StorageTrouble } from "./storage/local.js" */

/** @typedef {{code: string, token: string, found?: {server: string, opponent: string | null}}} LinkedSeat */
/** @typedef {{kind: "seat" | "device" | "alerts", link: string, qr?: QrCode, seconds?: number}} SecretLink */
/** @typedef {{results: Result[], tallies: Tally[], damaged: number, isRefused: boolean}} PastGames */

/**
 * @typedef {object} State
 * @property {Words} words
 * @property {boolean} sound
 * @property {Server | null} server As it last described itself.
 * @property {boolean} isListening The player's connection is open, so the lists are current.
 * @property {string} name Of the person who uses this tab.
 * @property {Player | null} player As whom the server knows them.
 * @property {boolean} isUnknown The server no longer knows their key.
 * @property {Games | null} games The player's,
 * @property {number} listedAt as of this time, by `performance.now`,
 * @property {GameEntry[]} olderGames and some that are too old to be among them.
 * @property {Tells | null} tells The player's, for their record.
 * @property {boolean} showsProfile
 * @property {SecretLink | null} secretLink A new device's, or the alerts', while it is shown.
 * @property {Standings | null} standings While they are followed.
 * @property {{id: string, name: string, isShown?: boolean} | null} challenged While the terms are chosen.
 * @property {Question | null} question
 * @property {YourGame[]} yourGames Those, and this browser's other seats, as the first screen lists them.
 * @property {Tables | "locked" | null} lobby
 * @property {string | null} picked The code of the table that was last pressed there.
 * @property {LinkedSeat | null} linked A private link's, while the player is asked about it.
 * @property {PastGames | null} pastGames While "Your record", or a replay from it, is on show.
 * @property {string | null} invitedTo The code of the invitation in the address bar,
 * @property {Invitation | Error | null} invitation and what the server says of it.
 * @property {"none" | "dialling" | "open" | "taken_over"} connection
 * @property {Trouble | null} trouble Why the server cannot be reached.
 * @property {StorageTrouble | null} storageTrouble
 * @property {"asked" | "wrong" | null} password While the player is asked for one.
 * @property {Game | null} game
 * @property {ActionJson | null} choice Pressed once, and not yet sent.
 * @property {string | null} examined The room whose card is on show.
 * @property {string} notice Why the last press did nothing.
 * @property {string} chatNotice Why the last line of chat was not sent.
 * @property {boolean} showsPrivateLink
 * @property {Replay | null} replay While the finished game is stepped through.
 * @property {Replay | null} film The step that the ending's film has reached.
 * @property {boolean} journalOpen On a small screen, in place of the house.
 * @property {Period | null} period Of the standings, while they are on show or a table hides them.
 * @property {Wall | null} wall Only at `#wall`.
 */

/**
 * @typedef {State & {game: Game, board: Board, narrator: Narrator, liveNarrator: Narrator, puzzle?: Puzzle}} Table
 * The state while a game is shown. The board and its narrator are the replay's, if that is open.
 */

/** @type {Readonly<State>} */
export let state = {
  words: new Words("en"),
  sound: true,
  server: null,
  isListening: false,
  name: "",
  player: null,
  isUnknown: false,
  games: null,
  listedAt: 0,
  olderGames: [],
  tells: null,
  showsProfile: false,
  secretLink: null,
  standings: null,
  challenged: null,
  question: null,
  yourGames: [],
  lobby: null,
  picked: null,
  linked: null,
  pastGames: null,
  invitedTo: null,
  invitation: null,
  connection: "none",
  trouble: null,
  storageTrouble: null,
  password: null,
  game: null,
  choice: null,
  examined: null,
  notice: "",
  chatNotice: "",
  showsPrivateLink: false,
  replay: null,
  film: null,
  journalOpen: false,
  period: null,
  wall: null,
};

const FIRST = state;

/** @typedef {(state: State, before: State) => void} Listener */

/** @type {Listener[]} */
const listeners = [];

/** @param {Listener} listener It is given the state now, and then each new one with the one before. */
export function subscribe(listener) {
  listeners.push(listener);
  listener(state, FIRST);
}

/** @param {Partial<State>} changed */
export function change(changed) {
  const before = state;
  state = { ...state, ...changed };
  for (const listener of listeners) listener(state, before);
}

/** @param {Server} server If it is another than before, what the last one told is dropped. */
export function changeServer(server) {
  if (server.id !== state.server?.id)
    change({ server, lobby: null, player: null, games: null, standings: null });
  else if (JSON.stringify(server) !== JSON.stringify(state.server)) change({ server });
}

/** @param {State} state Whether the first screen is on show in full, with its lists. */
export const isAtHome = ({ game, pastGames, invitedTo }) => !game && !pastGames && !invitedTo;

/** The player's games, as the server lists them now. */
export const listedGames = () => [...(state.games?.unfinished ?? []), ...(state.games?.finished ?? [])];

/**
 * @param {State} state
 * @returns {State & {puzzle?: Puzzle}} An open puzzle is shown as a game in play, which needs no connection.
 */
export function asShown(state) {
  const puzzle = state.replay?.puzzle;
  return puzzle ? { ...state, puzzle, game: puzzle.game, replay: null, connection: "open" } : state;
}

/** @param {State} state A film stops as soon as another game is shown. */
export const isFilmOn = ({ film, game }) => film !== null && film.record === game?.record;

/**
 * @param {State} state
 * @returns {State} To the house and the players, the film is a replay that steps by itself.
 */
export const asStaged = (state) => (isFilmOn(state) ? { ...state, replay: state.film } : state);

/**
 * @param {State} state
 * @returns {Table | null}
 */
export function tableOf(state) {
  const shown = asShown(state);
  const { game, replay, words } = shown;
  if (!game) return null;
  const live = boardOf(game.greeting, game.view, words);
  const board = replay ? boardAt(live, replay) : live;
  return {
    ...shown,
    game,
    board,
    narrator: new Narrator(words, board),
    liveNarrator: new Narrator(words, live),
  };
}
