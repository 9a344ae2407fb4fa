/** All that the page shows, as one value that is replaced and never altered. */
import { boardOf } from "./game/board.js";
import { Narrator } from "./game/narration.js";
import { boardAt } from "./game/replay.js";
import { Words } from "./language/words.js";

/** @import { ActionJson, Peek, Tables } from "./protocol.js" */
/** @import { Board } from "./game/board.js" */
/** @import { Game } from "./game/game.js" */
/** @import { Replay } from "./game/replay.js" */
/** @import { Result, Tally } from "./game/results.js" */
/** @import { SavedSeat } from "./kept/seats.js" */
/** @import { Server } from "./net/server.js" */
/** @import { Trouble } from "./net/session.js" */

/** @typedef {{code: string, token: string, peek?: Peek}} LinkedSeat */

/**
 * @typedef {object} State
 * @property {Words} words
 * @property {boolean} sound
 * @property {Server | null} server As it last described itself.
 * @property {SavedSeat[]} seats This browser's, there.
 * @property {{[token: string]: Peek}} peeks How their games stand.
 * @property {number} awaited How many of them wait for the player.
 * @property {Tables | "locked" | null} lobby
 * @property {string | null} picked The code of the table that was last pressed there.
 * @property {boolean} isCutOff The first screen's questions get no answer.
 * @property {LinkedSeat | null} linked A private link's, while the player is asked about it.
 * @property {{game: string | null} | null} inRecord The tab's place in the record: its lists, or a game's replay.
 * @property {{results: Result[], tallies: Tally[], isRefused: boolean} | null} record Once it is read.
 * @property {string | null} invitedTo The code in the address bar.
 * @property {"none" | "dialling" | "open" | "taken_over"} connection
 * @property {Trouble | null} trouble Why dialling keeps failing.
 * @property {"asked" | "wrong" | null} password While the player is asked for one.
 * @property {Game | null} game
 * @property {ActionJson | null} choice Pressed once, and not yet sent.
 * @property {string} notice Why the last press did nothing.
 * @property {string} unsent Chat that did not get through.
 * @property {Replay | null} replay While the finished game is stepped through.
 * @property {boolean} journalOpen On a small screen, in place of the house.
 */

/**
 * @typedef {State & {game: Game, board: Board, narrator: Narrator, liveNarrator: Narrator}} Table
 * The state while a game is shown. The board and its narrator are the replay's, if that is open.
 */

/** @type {Readonly<State>} */
export let state = {
  words: new Words("en", {}),
  sound: true,
  server: null,
  seats: [],
  peeks: {},
  awaited: 0,
  lobby: null,
  picked: null,
  isCutOff: false,
  linked: null,
  inRecord: null,
  record: null,
  invitedTo: null,
  connection: "none",
  trouble: null,
  password: null,
  game: null,
  choice: null,
  notice: "",
  unsent: "",
  replay: null,
  journalOpen: false,
};

const FIRST = state;

/** @typedef {(state: State, before: State) => void} View */

/** @type {View[]} */
const views = [];

/** @param {View} draw It is given the state now, and then each new one with the one before. */
export function subscribe(draw) {
  views.push(draw);
  draw(state, FIRST);
}

/** @param {Partial<State>} changed */
export function change(changed) {
  const before = state;
  state = { ...state, ...changed };
  for (const draw of views) draw(state, before);
}

/** @param {Server} server If it is another than before, what the last one told is dropped. */
export function changeServer(server) {
  if (server.id !== state.server?.id) change({ server, lobby: null, peeks: {} });
  else if (JSON.stringify(server) !== JSON.stringify(state.server)) change({ server });
}

/** @param {State} state Whether the first screen is on show in full, with its lists. */
export const isAtHome = ({ game, record, invitedTo }) => !game && !record && !invitedTo;

/**
 * @param {State} state
 * @returns {Table | null}
 */
export function tableOf(state) {
  const { game, replay, words } = state;
  if (!game) return null;
  const live = boardOf(game.greeting, game.view, words);
  const board = replay ? boardAt(live, replay) : live;
  return {
    ...state,
    game,
    board,
    narrator: new Narrator(words, board),
    liveNarrator: new Narrator(words, live),
  };
}
