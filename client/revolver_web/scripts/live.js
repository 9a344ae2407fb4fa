/**
 * The one owner of the session, and the only reader of its events.
 *
 * Each greeting is followed by the whole history, of which only the unseen part is told. An action that was in
 * flight is then sent again under the same number, so it is played exactly once.
 */
import { costOf, greeted, isAgainstProgram, numberIn, seatedAt, told } from "./game/game.js";
import { Pace } from "./game/pace.js";
import { placeInHistory, showNoPlace } from "./kept/address_bar.js";
import { Archive } from "./kept/archive.js";
import { seatsAt } from "./kept/seats.js";
import { Session } from "./net/session.js";
import { change, state, tableOf } from "./store.js";

/** @import { ActionJson, Error, Message, Request, Update } from "./protocol.js" */
/** @import { Game, Greeting } from "./game/game.js" */
/** @import { Entry, SessionEvent } from "./net/session.js" */

const RETRY_MS = 1000;
const AT_NO_TABLE = { game: null, replay: null, choice: null, journalOpen: false, trouble: null, notice: "" };

/** @type {LiveGame | null} */
export let live = null;

/**
 * @param {Entry} entry
 * @param {string | null} serverId Of the only server that may be sent it.
 */
export function enter(entry, serverId = null) {
  live?.close();
  live = new LiveGame(entry, serverId);
  change({ connection: "dialling", trouble: null, notice: "", password: null });
}

/** Any seat is kept. */
export function stand() {
  live?.close();
  live = null;
  change({ ...AT_NO_TABLE, connection: "none", password: null, seats: seatsAt(state.server?.id) });
}

class LiveGame {
  #pace = new Pace(isByProgram, (event) => this.#read(event));
  #session;
  /** @type {Greeting | null} Until its history has come. */
  #greeting = null;
  #archive = new Archive();
  /** Chat that the server has not yet echoed. */
  #saying = "";

  /**
   * @param {Entry} entry
   * @param {string | null} serverId
   */
  constructor(entry, serverId) {
    this.entry = entry;
    this.#session = new Session(entry, serverId, (event) => this.#pace.push(event));
  }

  /** @param {Request} request */
  send(request) {
    if (request.type === "chat") this.#saying = request.text;
    if (request.type === "rematch") this.#archive.keepForRematch();
    this.#session.send(request);
  }

  #sendAgain() {
    const { game } = state;
    if (game?.sent) this.#session.send({ type: "act", n: numberIn(game.view), action: game.sent });
  }

  wake() {
    this.#session.wake();
  }

  close() {
    this.#session.close();
    this.#pace.stop();
  }

  /** @param {SessionEvent} event */
  #read(event) {
    switch (event.type) {
      case "found":
        this.#archive.entering(this.entry, event.server.id);
        return change({ server: event.server });
      case "lost":
        return change({ connection: "dialling", trouble: event.trouble, unsent: this.#takeBackChat() });
      case "taken_over":
        return change({ connection: "taken_over" });
      case "replaced":
        change({ server: event.server });
        if (state.game?.record) return; // its replay needs no server
        return this.#end(state.words.say("trouble.replaced"));
      case "turned_away":
        return this.#turnedAway(event.error);
      case "seated":
      case "watching":
        this.#greeting = event;
        return;
      case "update":
        return this.#updated(event);
      case "error":
        return this.#refused(event);
      case "why_not":
        return explain(event.reason, event.action);
      case "pong":
        return;
      default:
        if (state.game) this.#told(state.game, event);
    }
  }

  /**
   * @param {Game} game
   * @param {Message} frame
   */
  #told(game, frame) {
    if (frame.type === "rematch" && frame.begun) this.send({ type: "rematch" });
    if (frame.type === "chat" && frame.seat === seatedAt(game)?.seat) this.#saying = "";
    change({ game: told(game, frame) });
  }

  /** @param {Update} update */
  #updated(update) {
    const greeting = this.#greeting;
    const before = state.game;
    const game = greeting ? greeted(before, greeting, update) : before && told(before, update);
    if (!game) return;
    this.#greeting = null;
    const isNew = game.greeting !== before?.greeting;
    const hasMovedOn = !before || numberIn(game.view) !== numberIn(before.view) || game.view.phase === "over";
    const cleared = isNew ? AT_NO_TABLE : hasMovedOn && { choice: null };
    change({ ...cleared, game, connection: "open", trouble: null, notice: "" });
    if (isNew || game.view.phase !== before?.view.phase) this.#archive.follow(game, opponentsName());
    if (greeting) this.#sendAgain();
    this.#askForRecord();
  }

  #askForRecord() {
    const { game } = state;
    if (game?.view.phase === "over" && !game.record) this.send({ type: "record", code: game.greeting.code });
  }

  /** @param {Error} error */
  #refused({ code, about = "act", reason }) {
    const { game, words } = state;
    const action = about === "act" ? game?.sent : null;
    if (game && action && (code === "unavailable" || code === "rate_limited")) {
      setTimeout(() => this.#sendAgain(), RETRY_MS);
      return change({ notice: words.say(`connection.${code}`) });
    }
    if (game && action) change({ game: { ...game, sent: null } });
    if (about === "record") setTimeout(() => this.#askForRecord(), RETRY_MS);
    if (about === "chat") change({ unsent: this.#takeBackChat() });
    if (code === "illegal_action") explain(reason, action ?? { kind: "end_turn" });
    else change({ notice: words.say(`error.${code}`) });
  }

  /** @param {Error} error */
  #turnedAway({ code }) {
    this.#archive.forget();
    if (code !== "wrong_password") {
      return this.#end(state.words.say(code === "game_full" ? "trouble.game_full" : `error.${code}`));
    }
    const wasGiven = "password" in this.entry && this.entry.password;
    change({ connection: "none", password: wasGiven ? "wrong" : "asked" });
  }

  /** @param {string} notice */
  #end(notice) {
    const wasAtTable = placeInHistory() !== null;
    if (wasAtTable) showNoPlace();
    stand();
    change({ notice, invitedTo: wasAtTable ? null : state.invitedTo });
  }

  #takeBackChat() {
    const unsent = this.#saying;
    this.#saying = "";
    return unsent;
  }
}

/**
 * @param {string | null | undefined} reason
 * @param {ActionJson} action
 */
function explain(reason, { kind, room }) {
  const table = tableOf(state);
  if (!table || reason === null) return; // it has become legal meanwhile
  change({ notice: table.narrator.whyNot(reason, room, costOf(table.game, kind)) });
}

function opponentsName() {
  const board = tableOf(state)?.board;
  return board?.sides[1 - board.near]?.name;
}

/** @param {SessionEvent} event */
function isByProgram(event) {
  const { game } = state;
  if (!game || document.hidden || event.type !== "update") return false;
  return isAgainstProgram(game) && game.view.turn > 0 && event.events[0]?.seat === 1;
}
