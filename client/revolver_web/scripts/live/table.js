/**
 * The one owner of the session, and the only reader of its events.
 *
 * Each greeting is followed by the whole history, of which only the unseen part is told. An action that was in
 * flight is then sent again under the same number, so it is played exactly once. So is chat, if the lines that the
 * server has kept do not hold it.
 */
import { undoesChat } from "../game/chat.js";
import {
  costOf,
  greeted,
  hasDeadline,
  isAgainstProgram,
  isMyMove,
  isOpen,
  isTimed,
  isWithdrawn,
  noted,
  numberIn,
  resumed,
  seatedAt,
  told,
  undoes,
} from "../game/game.js";
import { caughtUp, missedIn } from "../game/log.js";
import { personOf, rivalOf, talliesOf } from "../game/results.js";
import { linkTo } from "../language/links.js";
import { nameKey } from "../language/names.js";
import { passwords } from "../net/server.js";
import { Session } from "../net/session.js";
import { change, changeServer, state, tableOf } from "../state.js";
import { beforeReload, codeInAddress, placeInHistory, showNoPlace } from "../storage/address_bar.js";
import { storedResults } from "../storage/finished_games.js";
import { isMuted } from "../storage/preferences.js";
import { Pace } from "./pace.js";
import { ownKey } from "./player.js";
import { onRecordChange } from "./record.js";
import { goBack, hasGoneBack, SeatKeeper } from "./seat_keeper.js";

/** @import { ActionJson, ChatLog, Error, Message, Request, Update } from "../protocol.js" */
/** @import { Game, Greeting } from "../game/game.js" */
/** @import { Entry, SessionEvent } from "../net/session.js" */
/** @import { State } from "../state.js" */

const RETRY_MS = 1000;
const SLEEP_MS = 2000;
/** @type {{[code: string]: string}} */
const REFUSALS = { game_full: "trouble.game_full" };
/** @type {{[code: string]: string}} */
const LOBBY_REFUSALS = { game_full: "lobby.taken", no_such_game: "lobby.gone" };
const DISMISSALS = { signed_out: "player.was_signed_out", removed: "player.table_removed" };
const AT_NO_TABLE = {
  game: null,
  replay: null,
  choice: null,
  examined: null,
  journalOpen: false,
  showsPrivateLink: false,
  notice: "",
  chatNotice: "",
};

/** @type {LiveTable | null} */
export let live = null;

onRecordChange.push(() => live?.showTally());
addEventListener("online", () => live?.wake());
addEventListener("pageshow", (event) => event.persisted && live?.wake());
document.addEventListener("visibilitychange", () => document.hidden || live?.wake());

// A laptop may sleep with no event at all. The page's own time then falls behind the calendar's.
let lead = Date.now() - performance.now();
setInterval(() => {
  const before = lead;
  lead = Date.now() - performance.now();
  if (Math.abs(lead - before) > SLEEP_MS) live?.wake();
}, SLEEP_MS / 2);

/**
 * @param {Entry} entry
 * @param {string | null} serverId Of the only server that may be sent it.
 */
export function enter(entry, serverId = null) {
  live?.close();
  live = new LiveTable(entry, serverId);
  change({ connection: "dialling", trouble: null, notice: "", password: null });
}

/** Any seat is kept. */
export function leaveTable() {
  live?.close();
  live = null;
  change({
    ...AT_NO_TABLE,
    connection: "none",
    trouble: null,
    password: null,
  });
}

class LiveTable {
  #pace = new Pace(isByProgram, (event) => this.#read(event));
  #session;
  /** @type {Greeting | null} Until its history has come. */
  #greeting = null;
  #keeper = new SeatKeeper();
  /** Until the stored chat has come, or the answer to a ping shows that there is none. */
  #awaitsChat = false;

  /**
   * @param {Entry} entry
   * @param {string | null} serverId
   */
  constructor(entry, serverId) {
    this.entry = entry;
    this.#session = new Session(
      entry,
      serverId,
      (server) => ownKey(server)?.key,
      (event) => this.#pace.push(event),
    );
  }

  /** @param {Request} request */
  send(request) {
    this.#session.send(request);
  }

  /**
   * @param {Game} game
   * @param {string} draft
   */
  type(game, draft) {
    this.#show({ ...game, draft }, { chatNotice: "" });
  }

  /** @param {Game} game Its draft is sent. */
  say(game) {
    const text = game.draft;
    this.#show({ ...game, outbox: [...game.outbox, text], draft: "" }, { chatNotice: "" });
    if (!this.#awaitsChat) this.send({ type: "chat", text });
  }

  /** Asks for the QR code of the link that is on show, if one is. */
  askForQrCode() {
    const seated = state.game && seatedAt(state.game);
    if (!seated || !(state.showsPrivateLink || state.game?.view.phase === "waiting")) return;
    const fragment = state.showsPrivateLink ? `${seated.code}.${seated.token}` : seated.code;
    this.send({ type: "qr", link: linkTo(fragment, state.server).href });
  }

  #sendAgain() {
    const { game } = state;
    if (game?.sent) this.#session.send({ type: "act", n: numberIn(game.view), action: game.sent });
  }

  /** The page has slept, or its network has changed. So its socket may be dead, and its countdown behind. */
  wake() {
    const { game, connection } = state;
    this.#session.line.wake();
    if (!game || connection !== "open") return;
    this.#keeper.note(game);
    if (!isTimed(game) && !hasDeadline(game)) return;
    const seated = seatedAt(game);
    if (seated) this.send({ type: "peek", code: seated.code, token: seated.token });
    else void this.#session.line.dial();
  }

  close() {
    this.#session.line.close();
    this.#pace.stop();
  }

  /** @param {SessionEvent} event */
  #read(event) {
    switch (event.type) {
      case "found":
        this.#keeper.entering(this.entry, event.server.id);
        return changeServer(event.server);
      case "lost":
        return change({ connection: "dialling", trouble: event.trouble });
      case "sent_away":
        if (event.why !== "taken_over") return this.#end(state.words.say(DISMISSALS[event.why]));
        return change({ connection: "taken_over", showsPrivateLink: false });
      case "replaced":
        changeServer(event.server);
        if (state.game?.record) return; // its replay needs no server
        return this.#end(state.words.say("trouble.replaced"));
      case "turned_away":
        return this.#turnedAway(event.entry, event.error);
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
      case "chat_log":
        return this.#chatCame(event);
      case "pong":
        return this.#awaitsChat ? this.#chatCame({ lines: [], said: 0 }) : undefined;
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
    if (frame.type === "record") this.#keeper.keepRecord(frame);
    this.#show(witnessed(game, frame));
    if (frame.type === "hint" && !game.hinted) void this.showTally();
  }

  /** @param {Update} update */
  #updated(update) {
    const greeting = this.#greeting;
    const before = state.game;
    const wentBack = greeting !== null && this.#followsBackup(greeting, update);
    const game = greeting ? this.#greeted(greeting, update, wentBack) : before && witnessed(before, update);
    if (!game) return;
    this.#greeting = null;
    if (isWithdrawn(game)) {
      this.#keeper.withdrawn();
      return this.#end(withdrawalOf(game));
    }
    const isNew = game.greeting !== before?.greeting;
    const hasMovedOn = !before || numberIn(game.view) !== numberIn(before.view) || game.view.phase === "over";
    const journalOpen = beforeReload()?.journalOpen ?? (state.journalOpen && game.draft !== "");
    // On a slow link, the next action may have been chosen while the last was on its way.
    const choice = before?.sent && state.choice && isOpen(game, state.choice) ? state.choice : null;
    const cleared = isNew ? { ...AT_NO_TABLE, journalOpen } : hasMovedOn && { choice, chatNotice: "" };
    const notice = wentBack ? state.words.say("connection.went_back") : "";
    const examined = isMyMove(game) || hasMovedOn ? null : state.examined;
    change({ examined, ...cleared, game: withMuting(game), connection: "open", trouble: null, notice });
    if (isNew || game.view.phase !== before?.view.phase) {
      this.#keeper.follow(game, opponentsName());
      void this.showTally();
    }
    this.#keeper.note(game);
    if (greeting) this.#pickUp(game);
    if (greeting || game.view.phase === "over") this.#askForRecords();
  }

  /**
   * Finds out whether the server has gone back to an earlier copy of the game, and takes its saved seat back too.
   * @param {Greeting} greeting
   * @param {Update} update
   */
  #followsBackup(greeting, update) {
    const shown = state.game?.greeting.code === greeting.code ? state.game : null;
    const saved = this.#keeper.saved(greeting);
    const isUndone = shown
      ? undoes(shown, update)
      : saved && hasGoneBack(saved, { ...update.view, seq: update.seq });
    if (isUndone && saved) goBack(saved);
    return Boolean(isUndone || saved?.wentBack);
  }

  /**
   * @param {Greeting} greeting
   * @param {Update} update
   * @param {boolean} wentBack
   */
  #greeted(greeting, update, wentBack) {
    const before = state.game;
    const isSameTable = before?.greeting.code === greeting.code;
    const hasNewToken = before && "token" in greeting && seatedAt(before)?.token !== greeting.token;
    if (before && isSameTable && !wentBack && !hasNewToken) return resumed(before, greeting, update);
    // A rematch carries on the chat of the game before.
    const carried = before && { said: before.seen.said, outbox: before.outbox, draft: before.draft };
    const left = carried ? { ...carried, seq: isSameTable ? before.seq : 0 } : this.#keeper.left(greeting);
    const game = greeted(greeting, update, left);
    return wentBack ? noted(game, "connection.went_back", 0) : game;
  }

  /** @param {Game} game Whatever was on its way may have been lost. */
  #pickUp(game) {
    this.#sendAgain();
    this.askForQrCode();
    this.#awaitsChat = game.outbox.length > 0 || game.said > 0 || game.seen.said > 0;
    if (this.#awaitsChat) this.send({ type: "ping" });
  }

  /** @param {Omit<ChatLog, "type">} stored The lines in the outbox that it does not hold are sent again. */
  #chatCame(stored) {
    const before = state.game;
    if (!before) return;
    const game = told(before, { ...stored, type: "chat_log" });
    this.#show(undoesChat(before, stored) ? noted(game, "connection.went_back", 0) : game);
    if (this.#awaitsChat) for (const text of game.outbox) this.send({ type: "chat", text });
    this.#awaitsChat = false;
  }

  /**
   * @param {Game} game
   * @param {Partial<State>} [more]
   */
  #show(game, more) {
    change({ ...more, game });
    this.#keeper.note(game);
  }

  #askForRecords() {
    const { game } = state;
    if (game?.view.phase === "over" && !game.record) this.send({ type: "record", code: game.greeting.code });
    if (game?.view.phase === "over" && seatedAt(game)?.strength && !game.tells) this.send({ type: "tells" });
  }

  /** A game with a hint is counted with the others that had one. */
  async showTally() {
    const { game } = state;
    const seated = game && seatedAt(game);
    const name = game && "opponent" in game.view && game.view.opponent?.name;
    if (!seated || seated.lesson || !name) return;
    const rival = rivalOf(personOf({ name, strength: seated.strength }, state.name));
    const tallies = talliesOf((await storedResults())?.results ?? [], state.name).filter(
      ({ player }) => nameKey(player) === nameKey(state.name),
    );
    if (state.game?.greeting !== game.greeting || live !== this) return;
    const { hinted } = state.game;
    const tally = tallies.find((each) => rivalOf(each.opponent) === rival && each.hinted === hinted);
    change({ game: { ...state.game, tally } });
  }

  /** @param {Error} error */
  #refused({ code, about = unnamedRequest(), reason }) {
    const { game, words } = state;
    if (game && about === "chat") return this.#takeBackChat(game, code);
    if (about === "peek" || about === "tells") return;
    if (about === "rematch" && reason === "game_not_over") return; // a second tap, after the first began it
    const action = about === "act" ? game?.sent : null;
    if (code === "stale" && (action || !game?.view.clock)) return; // an update has settled that action already
    const isPassing = code === "unavailable" || code === "rate_limited";
    if (about === "qr" && isPassing) return void setTimeout(() => this.askForQrCode(), RETRY_MS);
    if (game && action && isPassing) {
      setTimeout(() => this.#sendAgain(), RETRY_MS);
      const why = code === "unavailable" ? "connection.unavailable" : "connection.rate_limited";
      return change({ notice: words.say(why) });
    }
    if (game && action) change({ game: { ...game, sent: null } });
    if (about === "record" && isPassing) setTimeout(() => this.#askForRecords(), RETRY_MS);
    if (code === "illegal_action") explain(reason, action ?? { kind: "end_turn" });
    else change({ notice: words.say(`error.${code}`) });
  }

  /**
   * @param {Game} game
   * @param {string} code Of the refusal. The server does not understand a line that is blank.
   */
  #takeBackChat(game, code) {
    const [unsent = "", ...outbox] = game.outbox;
    const why = code === "bad_message" ? "" : state.words.say(`error.${code}`);
    const draft = [unsent, game.draft].filter(Boolean).join(" ");
    this.#show({ ...game, outbox, draft }, { chatNotice: `${state.words.say("journal.not_sent")} ${why}` });
  }

  /**
   * @param {Entry} entry
   * @param {Error} error
   */
  #turnedAway(entry, error) {
    const { words, server, picked } = state;
    if (this.#keeper.turnedAway(entry, error)) return this.#end(words.say("trouble.unknown_seat"));
    if (error.code === "wrong_password") {
      const wasGiven = passwords.delete(server?.id ?? "");
      return change({ connection: "none", password: wasGiven ? "wrong" : "asked" });
    }
    const refusals = entry.type === "join" && entry.code === picked ? LOBBY_REFUSALS : REFUSALS;
    const isChallenged = error.reason === "already_challenged";
    const refusal = words.say(
      isChallenged ? "reason.already_challenged" : (refusals[error.code] ?? `error.${error.code}`),
    );
    const isFull = error.code === "game_full" && entry.type === "join" && refusals === REFUSALS;
    const mayBeOwn = isFull || error.code === "bad_token";
    this.#end(mayBeOwn ? `${refusal} ${words.say("player.way_back")}` : refusal);
  }

  /** @param {string} notice */
  #end(notice) {
    if (placeInHistory()) showNoPlace();
    leaveTable();
    change({ notice, invitedTo: codeInAddress() });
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

/** @param {Game} game */
const withMuting = (game) => ({
  ...game,
  isMuted: "opponent" in game.view && isMuted(game.view.opponent?.name),
});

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

/** @param {Game} game Its table has been withdrawn, or its challenge declined. */
function withdrawalOf(game) {
  const name = seatedAt(game)?.challenged;
  if (!name) return state.words.say("withdraw.done");
  return state.words.say(game.latest.at(-1)?.seat === 1 ? "challenge.was_declined" : "challenge.taken_back", {
    name,
  });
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
