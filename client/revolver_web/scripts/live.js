/**
 * The one owner of the session, and the only reader of its events.
 *
 * Each greeting is followed by the whole history, of which only the unseen part is told. An action that was in
 * flight is then sent again under the same number, so it is played exactly once. So is chat, if the lines that the
 * server has kept do not hold it.
 */
import { costOf, frozen, greeted, isAgainstProgram, isWithdrawn, numberIn, told } from "./game/game.js";
import { caughtUp, missedIn } from "./game/missed.js";
import { Pace } from "./game/pace.js";
import { placeInHistory, showNoPlace } from "./kept/address_bar.js";
import { Archive } from "./kept/archive.js";
import { seatsAt } from "./kept/seats.js";
import { Session } from "./net/session.js";
import { change, changeServer, state, tableOf } from "./store.js";

/** @import { ActionJson, Error, Message, RecordFrame, Request, Update } from "./protocol.js" */
/** @import { Game, Greeting } from "./game/game.js" */
/** @import { State } from "./store.js" */
/** @import { Entry, SessionEvent } from "./net/session.js" */

const RETRY_MS = 1000;
/** @type {{[code: string]: string}} */
const REFUSALS = { game_full: "trouble.game_full" };
/** @type {{[code: string]: string}} */
const LOBBY_REFUSALS = { game_full: "lobby.taken", no_such_game: "lobby.gone" };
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
  /** Until the kept chat has come, which the answer to a ping marks. */
  #holdsChat = false;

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
    this.#session.send(request);
  }

  /**
   * @param {Game} game
   * @param {string} text
   */
  say(game, text) {
    this.#show({ ...game, outbox: [...game.outbox, text] }, { unsent: "" });
    if (!this.#holdsChat) this.send({ type: "chat", text });
  }

  #releaseChat() {
    if (this.#holdsChat) for (const text of state.game?.outbox ?? []) this.send({ type: "chat", text });
    this.#holdsChat = false;
  }

  #sendAgain() {
    const { game } = state;
    if (game?.sent) this.#session.send({ type: "act", n: numberIn(game.view), action: game.sent });
  }

  wake() {
    this.#session.wake();
    if (state.game && state.connection === "open") this.#archive.note(state.game);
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
        return changeServer(event.server);
      case "lost":
        return change({
          connection: "dialling",
          trouble: event.trouble,
          game: state.game && frozen(state.game),
        });
      case "taken_over":
        return change({ connection: "taken_over", game: state.game && frozen(state.game) });
      case "replaced":
        changeServer(event.server);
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
        return this.#releaseChat();
      default:
        if (state.game) this.#told(state.game, event);
    }
  }

  /**
   * @param {Game} game
   * @param {Message} frame
   */
  #told(game, frame) {
    if (frame.type === "rematch" && frame.begun) this.send({ type: "rematch", wait: true });
    if (frame.type === "record") void this.#keep(frame);
    this.#show(frame.type === "chat_log" ? told(game, frame) : witnessed(game, frame));
  }

  /** @param {Update} update */
  #updated(update) {
    const greeting = this.#greeting;
    const before = state.game;
    const game = greeting
      ? greeted(before, greeting, update, this.#leftAt(greeting))
      : before && witnessed(before, update);
    if (!game) return;
    this.#greeting = null;
    if (isWithdrawn(game)) {
      this.#archive.forget();
      return this.#end(state.words.say("withdraw.done"));
    }
    const isNew = game.greeting !== before?.greeting;
    const hasMovedOn = !before || numberIn(game.view) !== numberIn(before.view) || game.view.phase === "over";
    const cleared = isNew ? { ...AT_NO_TABLE, lobby: null } : hasMovedOn && { choice: null };
    change({ ...cleared, game, connection: "open", trouble: null, notice: "" });
    if (isNew || game.view.phase !== before?.view.phase) {
      this.#archive.follow(game, opponentsName());
      void this.#showLastingScore();
    }
    this.#archive.note(game);
    if (greeting) this.#pickUp(game);
    if (greeting || game.view.phase === "over") this.#askForRecords();
  }

  /** @param {Greeting} greeting To a game that is new to the page. A rematch carries on the chat of the one before. */
  #leftAt(greeting) {
    const { game } = state;
    return game ? { said: game.seen.said, outbox: game.outbox } : this.#archive.saved(greeting);
  }

  /** @param {Game} game Whatever was on its way may have been lost. */
  #pickUp(game) {
    this.#sendAgain();
    this.#holdsChat = game.outbox.length > 0;
    if (this.#holdsChat) this.send({ type: "ping" });
  }

  /**
   * @param {Game} game
   * @param {Partial<State>} [more]
   */
  #show(game, more) {
    change({ ...more, game });
    this.#archive.note(game);
  }

  #askForRecords() {
    const { game } = state;
    if (game?.view.phase === "over" && !game.record) this.send({ type: "record", code: game.greeting.code });
    for (const request of this.#archive.recordsOwed()) this.send(request);
  }

  /** @param {RecordFrame} frame */
  async #keep(frame) {
    await this.#archive.keepRecord(frame);
    await this.#showLastingScore();
  }

  async #showLastingScore() {
    const { game } = state;
    const lasting = game && (await this.#archive.lastingScore(game));
    if (lasting && state.game?.greeting === game.greeting && live === this)
      change({ game: { ...state.game, lasting } });
  }

  /** @param {Error} error */
  #refused({ code, about = unnamedRequest(), reason }) {
    const { game, words } = state;
    if (game && about === "chat") return this.#takeBackChat(game, code);
    const action = about === "act" ? game?.sent : null;
    if (code === "stale" && (action || !game?.view.clock)) return; // an update has settled that action already
    const isPassing = code === "unavailable" || code === "rate_limited";
    if (game && action && isPassing) {
      setTimeout(() => this.#sendAgain(), RETRY_MS);
      return change({ notice: words.say(`connection.${code}`) });
    }
    if (game && action) change({ game: { ...game, sent: null } });
    if (about === "record" && isPassing) setTimeout(() => this.#askForRecords(), RETRY_MS);
    if (code === "illegal_action") explain(reason, action ?? { kind: "end_turn" });
    else change({ notice: words.say(`error.${code}`) });
  }

  /**
   * @param {Game} game
   * @param {string} code Of the refusal. The server does not understand a line that is blank or too long.
   */
  #takeBackChat(game, code) {
    const [unsent = "", ...outbox] = game.outbox;
    const why = code === "bad_message" ? "" : state.words.say(`error.${code}`);
    this.#show({ ...game, outbox }, { unsent, notice: `${state.words.say("journal.not_sent")} ${why}` });
  }

  /** @param {Error} error */
  #turnedAway({ code }) {
    this.#archive.forget();
    if (code !== "wrong_password") {
      const isPicked = this.entry.type === "join" && this.entry.code === state.picked;
      return this.#end(state.words.say((isPicked ? LOBBY_REFUSALS : REFUSALS)[code] ?? `error.${code}`));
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
}

/**
 * @param {Game} game
 * @param {Message} frame It is seen as it comes, unless the tab is hidden or what was missed is still on show.
 */
function witnessed(game, frame) {
  const after = told(game, frame);
  return document.hidden || missedIn(game).length > 0 ? after : caughtUp(after);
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

/** An error does not name a request that the server could not read. */
const unnamedRequest = () => (state.game?.outbox.length && !state.game.sent ? "chat" : "act");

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
