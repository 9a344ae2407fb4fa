/**
 * The one owner of this browser's saved seats. Nothing else writes one.
 *
 *     a `join` is sent, or a table greets ──► saved ── listed, or adopted ──► the player's
 *     saved ── its table is withdrawn, its `join` refused, or its player signs out ──► forgotten
 *     saved ── the server lacks it ──► gone ── the server has it again ──► saved
 *
 * A seat that the player's list lacks is asked about once for each connection, and after each visit to a table.
 */
import { isMyMove, seatedAt } from "../game/game.js";
import { caughtUp } from "../game/log.js";
import { isSeatOf, yourGames } from "../game/your_games.js";
import { isSamePerson } from "../language/names.js";
import { change, listedGames, state } from "../state.js";
import { showPlace } from "../storage/address_bar.js";
import { forgetGame } from "../storage/finished_games.js";
import { keysAt } from "../storage/keys.js";
import { isMuted } from "../storage/preferences.js";
import { amendSeat, findSeat, forgetSeat, keyOf, saveLesson, saveSeat, seatsAt } from "../storage/seats.js";
import { ask } from "./player.js";
import { askPlayer } from "./questions.js";
import { catchUp, fetchIfLacking, keepRecord, lookedFor, noteCaughtUp } from "./record.js";

/** @import { Error, GameEntry, Peek, RecordFrame } from "../protocol.js" */
/** @import { Game, Greeting } from "../game/game.js" */
/** @import { Entry } from "../net/session.js" */
/** @import { State } from "../state.js" */
/** @import { SavedSeat } from "../storage/seats.js" */

/** @typedef {Pick<Peek, "phase" | "turn" | "winner"> & {seq?: number}} Progress How far a game has got. */

/** A seat's fields while its server knows it. */
const KNOWN = { gone: undefined, cleared: undefined };
const MOST_MISSES = 5; // the server counts wrong tokens against the address
const RETRY_MS = 3000;

/** @type {Map<string, Peek | undefined>} By the keys of the seats that have been asked about. */
const peeks = new Map();
/** @type {Set<string>} Those that need not be asked about again yet. */
const asked = new Set();
/** @type {Map<string, Promise<string>>} Whether another name is the player's, as they have answered. */
const answers = new Map();
let needsOlderGames = true;
let isDue = false;
let isSettling = false;

addEventListener("storage", showGames); // another tab has changed them

/**
 * @param {SavedSeat} seat
 * @param {Progress} progress Whether this cannot have followed from what is saved.
 */
export function hasGoneBack(seat, { phase, turn, winner, seq = Number.POSITIVE_INFINITY }) {
  if (seq < (seat.seq ?? 0) || turn < (seat.turn ?? 0)) return true;
  if (phase === "waiting" && seat.opponent) return true;
  if (phase !== "over") return Boolean(seat.endedAt) || seat.winner !== undefined;
  return seat.winner !== undefined && (winner !== seat.winner || turn !== seat.turn);
}

/** @param {SavedSeat} seat Its server has gone back, so whatever end is saved of its game did not happen. */
export function goBack(seat) {
  amendSeat(seat, {
    endedAt: undefined,
    winner: undefined,
    rematch: undefined,
    turn: undefined,
    wentBack: true,
  });
  void forgetGame(seat);
}

/** @param {Error} error */
export const isUnknownSeat = ({ code }) => code === "no_such_game" || code === "bad_token";

/** @param {SavedSeat} seat One that its server lacks. It is listed again if the server gets it back. */
export function clearSeat(seat) {
  amendSeat(seat, { cleared: true });
  showGames();
}

/** @param {(seat: SavedSeat) => boolean} isOver Its token is of no more use, by the player's own doing. */
export function forgetSeats(isOver) {
  for (const seat of seatsHere().filter(isOver)) forgetSeat(seat);
  showGames();
}

export const seatsHere = () => seatsAt(state.server?.id);

function showGames() {
  change({ yourGames: yourGames(listedGames(), seatsHere(), (seat) => peeks.get(keyOf(seat)), isMuted) });
}

/**
 * Keeps the seats and the record in step with the player's connection.
 * @param {State} state
 * @param {State} before
 */
export function keepSeats({ isListening, server, player, games, connection }, before) {
  const isNewlyHeard = isListening && (!before.isListening || (games && !before.games));
  const hasLeftTable = connection === "none" && before.connection !== "none";
  const hasNews = games !== before.games || player !== before.player || server?.id !== before.server?.id;
  if (!isNewlyHeard && !hasLeftTable && !hasNews) return;
  if (hasLeftTable) for (const seat of seatsHere()) if (!seat.gone) forgetPeek(seat);
  if (games?.more && !before.games?.more) needsOlderGames = true;
  if (isNewlyHeard) startAfresh();
  queueMicrotask(() => {
    if (state.isListening) learnFromList(Boolean(isNewlyHeard));
    showGames();
    void settle();
  });
}

/** The server may have gone back to a backup since it was last heard. */
function startAfresh() {
  asked.clear();
  lookedFor.clear();
  needsOlderGames = true;
  for (const { code } of state.games?.unfinished ?? [])
    void forgetGame({ server: state.server?.id ?? "", code });
}

/** @param {boolean} isFirst Of its connection. A later list may lag behind a table, which is no going back. */
function learnFromList(isFirst) {
  const entries = listedGames();
  for (const seat of seatsHere()) {
    const entry = entries.find((each) => isSeatOf(seat, each));
    if (!entry) continue;
    learn(seat, entry, isFirst, state.player?.id);
    forgetPeek(seat);
  }
}

/** @param {SavedSeat} seat What was said of it is out of date. */
function forgetPeek(seat) {
  asked.delete(keyOf(seat));
  peeks.delete(keyOf(seat));
}

/**
 * @param {SavedSeat} seat
 * @param {GameEntry} entry
 * @param {boolean} mayHaveGoneBack
 * @param {string | undefined} player Whose seat it is.
 */
function learn(seat, entry, mayHaveGoneBack, player) {
  const { opponent, phase, turn, winner } = entry;
  const isOnShow = state.connection !== "none" && state.game?.greeting.code === seat.code;
  const wentBack = mayHaveGoneBack && !isOnShow && hasGoneBack(seat, entry);
  if (wentBack) goBack(seat);
  const ending = phase === "over" && { turn, winner, rematch: entry.next_code };
  const progress = !isOnShow && {
    ...KNOWN,
    ...ending,
    opponent: opponent ?? undefined,
    yourMove: entry.your_move,
  };
  const facts = { ...progress, seat: entry.seat, player };
  if (wentBack || JSON.stringify({ ...seat, ...facts }) !== JSON.stringify(seat)) amendSeat(seat, facts);
}

/** One pass at a time, and one more if anything has changed meanwhile. */
async function settle() {
  isDue = true;
  if (isSettling) return;
  isSettling = true;
  while (isDue && state.isListening && (state.games || !state.player)) {
    isDue = false;
    const hasAsked = await askAboutUnlistedGames();
    const withOlder = needsOlderGames;
    needsOlderGames = false;
    const isCaughtUp = await catchUp(withOlder);
    needsOlderGames ||= withOlder && !isCaughtUp;
    if (!hasAsked || !isCaughtUp) setTimeout(settle, RETRY_MS);
  }
  isSettling = false;
}

/** @returns {Promise<boolean>} False if it was cut short. */
async function askAboutUnlistedGames() {
  const entries = listedGames();
  /** @param {SavedSeat} seat */
  const rankOf = ({ gone, endedAt }) => (gone ? 2 : endedAt ? 1 : 0);
  const seats = seatsHere()
    .filter((seat) => !asked.has(keyOf(seat)) && !entries.some((entry) => isSeatOf(seat, entry)))
    .filter(
      (seat) =>
        !(seat.endedAt || seat.rematch) ||
        (!ownerOf(seat) && (state.player || !(seat.rematch || seat.strength))),
    )
    .sort((one, other) => rankOf(one) - rankOf(other));
  let misses = 0;
  for (const seat of seats) {
    if (state.connection !== "none" && !seat.opponent) continue; // its `join` may be on its way
    if (seat.server !== state.server?.id) return false;
    asked.add(keyOf(seat));
    if (misses === MOST_MISSES) continue;
    const answer = await ask({ type: "peek", code: seat.code, token: seat.token });
    const isGone = answer?.type === "error" && isUnknownSeat(answer);
    peeks.set(keyOf(seat), answer?.type === "peek" ? answer : undefined);
    if (isGone) {
      amendSeat(seat, { gone: true, yourMove: false });
      misses += 1;
    } else if (answer?.type !== "peek" || !(await learnFromPeek(seat, answer))) {
      asked.delete(keyOf(seat));
      return false;
    }
    showGames();
  }
  return true;
}

/** @param {SavedSeat} seat The key of whichever of this browser's players it belongs to. */
export const ownerOf = ({ server, player }) => keysAt(server).find(({ id }) => id && id === player);

/**
 * @param {SavedSeat} seat As it was saved before the question was sent.
 * @param {Peek} peek
 * @returns {Promise<boolean>} False if it was cut short.
 */
async function learnFromPeek(seat, peek) {
  const { player, name, words } = state;
  if (peek.phase === "over" && !peek.opponent && !seat.opponent) {
    if (seat.challenged) change({ notice: words.say("home.challenge_over", { name: seat.challenged }) });
    forgetSeat(seat);
    return true;
  }
  learn(seat, peek, true, seat.player);
  if ((ownerOf(seat)?.id ?? player?.id) !== player?.id) return true;
  if (player && seat.player === player.id && peek.phase === "over") return true; // it is only too old for the list
  const isOwn = peek.strength || [name, player?.name ?? ""].some((own) => isSamePerson(own, peek.name));
  if (player && !seat.notOf?.includes(player.id)) {
    if (isOwn || seat.player === player.id) return adopt(seat, player.id);
    if (state.connection === "none") void askWhose(seat, peek, player.id);
    return true;
  }
  return peek.phase !== "over" || (await fetchIfLacking(peek, seat)) !== "failed";
}

/**
 * @param {SavedSeat} seat It stays saved, so that nothing is lost if this is cut short.
 * @param {string} player
 */
async function adopt(seat, player) {
  if (player !== state.player?.id) return false;
  noteCaughtUp(false); // its series may lie anywhere among the older games
  needsOlderGames = true;
  const answer = await ask({ type: "adopt", code: seat.code, token: seat.token });
  const isAnothers = answer?.type === "error" && isUnknownSeat(answer);
  if (answer?.type === "adopted") amendSeat(seat, { player });
  if (isAnothers) amendSeat(seat, { notOf: [...(seat.notOf ?? []), player] });
  return answer?.type === "adopted" || isAnothers;
}

/**
 * @param {SavedSeat} seat It was taken under another name, about which the player is asked once.
 * @param {Peek} peek
 * @param {string} player
 */
async function askWhose(seat, { name: other, code }, player) {
  const facts = { code, other, name: state.name };
  const asking =
    answers.get(player + other) ?? askPlayer(["player.adopt"], ["profile.mine", "profile.not_mine"], facts);
  answers.set(player + other, asking);
  const answer = await asking;
  if (!answer) return;
  if (answer === "profile.mine") await adopt(seat, player);
  else amendSeat(seat, { notOf: [...(seat.notOf ?? []), player], playedAs: other });
  asked.delete(keyOf(seat));
  void settle();
}

/** Saves one session's seat, from before `join` is sent, and then each rematch's seat and each game's record. */
export class SeatKeeper {
  #server = "";
  /** @type {SavedSeat | null} */
  #seat = null;
  #entries = 0;
  /** @type {Map<string, SavedSeat>} The seats of this session's games, by code. */
  #seats = new Map();

  /**
   * @param {Entry} entry It is about to be sent,
   * @param {string} server to this server.
   */
  entering(entry, server) {
    this.#server = server;
    this.#entries += 1;
    if (this.#seat || !("code" in entry && "token" in entry && entry.token)) return;
    this.#seat = { server, code: entry.code, token: entry.token };
    if (entry.type === "join") saveSeat(this.#seat);
  }

  /**
   * @param {Entry} entry
   * @param {Error} error
   * @returns {boolean} Whether the seat is kept as one that its server lacks. An earlier `join` may have got it.
   */
  turnedAway(entry, error) {
    if (!this.#seat || !findSeat(this.#seat)) return false;
    const wasNeverTaken = entry.type === "join" && this.#entries === 1;
    if (wasNeverTaken) forgetSeat(this.#seat);
    else if (isUnknownSeat(error)) amendSeat(this.#seat, { gone: true, yourMove: false });
    return !wasNeverTaken && isUnknownSeat(error);
  }

  withdrawn() {
    if (this.#seat) forgetSeat(this.#seat);
  }

  /** @param {Greeting} greeting Its token is a new one, if the player has come by their key. */
  saved(greeting) {
    if (greeting.type !== "seated") return undefined;
    const seats = seatsAt(this.#server);
    const { code, token } = greeting;
    return seats.find((seat) => isSeatOf(seat, greeting)) ?? findSeat({ server: this.#server, code, token });
  }

  /** @param {Greeting} greeting The chat of a rematch goes on from the game before. */
  left(greeting) {
    const isEarlier = (/** @type {SavedSeat} */ { rematch, seat }) =>
      rematch === greeting.code && "seat" in greeting && seat === greeting.seat;
    const { said, outbox, draft } = seatsAt(this.#server).find(isEarlier) ?? {};
    return this.saved(greeting) ?? { said, outbox, draft };
  }

  /**
   * @param {Game} game It is new, or in a new phase.
   * @param {string | undefined} opponent
   */
  follow(game, opponent) {
    const { code } = game.greeting;
    const { phase, turn, winner } = game.view;
    const seated = seatedAt(game);
    const seat = seated && { server: this.#server, code, token: seated.token, seat: seated.seat, opponent };
    const earlier = this.#seat;
    if (seat && seated.lesson) saveLesson(seated.lesson, phase === "over" ? "over" : seat);
    else if (seat) {
      const saved = this.saved(seated);
      const ending = phase === "over" && { endedAt: saved?.endedAt ?? Date.now(), turn, winner };
      const challenged = opponent ? undefined : seated.challenged;
      saveSeat({
        ...saved,
        ...seat,
        ...KNOWN,
        ...ending,
        strength: seated.strength,
        challenged,
        wentBack: undefined,
      });
      if (saved && saved.token !== seat.token) forgetSeat(saved);
      this.#seats.set(code, seat);
    }
    if (seat && earlier && keyOf(earlier) !== keyOf(seat)) {
      // Unless a game was shown there, it was this seat under its code as that was typed, or a token that gave way.
      if (earlier.code === code || !this.#seats.has(earlier.code)) forgetSeat(earlier);
      else amendSeat(earlier, { rematch: code, outbox: [], draft: "" });
    }
    this.#seat = seat;
    showPlace({ code, seat, invitedTo: seated?.lesson ? state.invitedTo : null });
  }

  /** @param {Game} game As it is now shown, though nobody reads a hidden tab. */
  note(game) {
    if (!this.#seat) return;
    const { outbox, draft, view } = game;
    const seen = document.hidden ? {} : caughtUp(game).seen;
    amendSeat(this.#seat, { ...seen, outbox, draft, turn: view.turn, yourMove: isMyMove(game) });
  }

  /** @param {RecordFrame} frame */
  keepRecord(frame) {
    const saved = this.#seats.get(frame.code);
    if (saved?.seat === undefined) return;
    const player = findSeat(saved)?.playedAs ?? state.name;
    void keepRecord(frame, { server: saved.server, seat: saved.seat, player });
  }
}
