/**
 * Keeps the first screen current. While that is on show, it asks in rounds for the lobby and for how each seat's
 * game stands. A hidden tab asks only about the seats, and seldom, which is enough for its title.
 */
import { password, refusePassword } from "./commands/tables.js";
import { standingsIn } from "./game/standing.js";
import { amendSeat, forgetSeat, saveSeat, seatsAt } from "./kept/seats.js";
import { Inquiry, isUnknownSeat } from "./net/inquiry.js";
import { change, changeServer, isAtHome, state } from "./store.js";

/** @import { Peek } from "./protocol.js" */
/** @import { SavedSeat } from "./kept/seats.js" */

const ROUND_MS = 3000;
const HIDDEN_ROUND_MS = 15_000;
const ROUNDS_FOR_FINISHED = 4;

/** @type {Lookout | null} */
let lookout = null;
/** @type {Set<string>} Seats' tokens. A record that the browser would not keep is not fetched every round. */
const fetched = new Set();

document.addEventListener("visibilitychange", () => document.hidden || restart());
addEventListener("online", restart);

/** Starts and stops the rounds, as the first screen comes and goes. */
export function keepLookout() {
  if (isOnDuty() !== (lookout !== null)) restart();
}

const isOnDuty = () => isAtHome(state) && state.connection === "none" && !state.password;

function restart() {
  lookout?.stop();
  lookout = isOnDuty() ? new Lookout() : null;
}

class Lookout {
  /** @type {Inquiry | null} */
  #inquiry = null;
  #isStopped = false;
  #rounds = 0;
  #failures = 0;
  #timer = setTimeout(() => this.#round());

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    this.#inquiry?.close();
  }

  async #round() {
    if (!this.#inquiry?.isConnected) this.#inquiry = await Inquiry.open();
    const inquiry = this.#inquiry;
    if (inquiry && !this.#isStopped) {
      changeServer(inquiry.server);
      showSeats(inquiry.server.id); // another tab may have changed them
      if (!document.hidden) await askForLobby(inquiry);
      await askAboutSeats(inquiry, this.#rounds++ % ROUNDS_FOR_FINISHED === 0);
    }
    if (this.#isStopped) return;
    // The server closes an idle socket now and then, so one such failure means nothing.
    this.#failures = inquiry?.isClosed === false ? 0 : this.#failures + 1;
    if (this.#failures !== 1) change({ isCutOff: this.#failures > 1 });
    const wait = document.hidden ? HIDDEN_ROUND_MS : ROUND_MS;
    this.#timer = setTimeout(() => this.#round(), this.#failures === 1 ? 0 : wait);
  }
}

/** @param {string} server */
function showSeats(server) {
  const seats = seatsAt(server);
  const awaited = standingsIn({ ...state, seats }).filter(({ isAwaited }) => isAwaited);
  change({ seats, awaited: awaited.length });
}

/** @param {Inquiry} inquiry */
async function askForLobby(inquiry) {
  if (inquiry.server.has_password && !password) return change({ lobby: "locked" });
  const answer = await inquiry.ask({ type: "tables", password });
  if (answer?.type === "tables") change({ lobby: answer });
  if (answer?.type === "error" && answer.code === "wrong_password") refusePassword();
}

/**
 * @param {Inquiry} inquiry
 * @param {boolean} finishedToo
 */
async function askAboutSeats(inquiry, finishedToo) {
  for (const seat of seatsAt(inquiry.server.id)) {
    if (seat.gone || (seat.endedAt && !finishedToo)) continue;
    const answer = await inquiry.ask({ type: "peek", code: seat.code, token: seat.token });
    if (answer?.type === "peek") await learn(inquiry, seat, answer);
    else if (isUnknownSeat(answer)) giveUp(seat);
    if (inquiry.isClosed) return;
    showSeats(seat.server);
    if (isUnknownSeat(answer)) return; // one wrong token a round never uses up the address's guesses
  }
}

/**
 * @param {Inquiry} inquiry
 * @param {SavedSeat} seat
 * @param {Peek} peek
 */
async function learn(inquiry, seat, peek) {
  const { opponent, phase, next_game, your_move: yourMove } = peek;
  const isNews = opponent !== seat.opponent || yourMove !== seat.yourMove;
  if (opponent !== null && isNews) amendSeat(seat, { opponent, yourMove });
  change({ peeks: { ...state.peeks, [seat.token]: peek } });
  if (phase !== "over") return;
  if (opponent === null) return forgetSeat(seat); // withdrawn, on another device
  if (!seat.recorded && !fetched.has(seat.token)) await fetchRecord(inquiry, seat, peek);
  if (!next_game) return;
  const isKept = seatsAt(seat.server).some(({ token }) => token === next_game.token);
  if (!isKept)
    saveSeat({
      server: seat.server,
      ...next_game,
      opponent,
      said: seat.said,
      outbox: seat.outbox,
      isRematch: true,
    });
  if (seat.recorded || fetched.has(seat.token)) forgetSeat(seat);
}

/**
 * @param {Inquiry} inquiry
 * @param {SavedSeat} seat Of a game that ended unseen.
 * @param {Peek} peek
 */
async function fetchRecord(inquiry, seat, peek) {
  const { server, code, token } = seat;
  const kept = await import("./kept/record.js").catch(() => null);
  const answer = kept && (await inquiry.ask({ type: "record", code, token }));
  if (answer?.type !== "record") return;
  const { record, house } = answer;
  amendSeat(seat, { recorded: await kept?.keepGame({ server, code, seat: peek.seat, record, house }) });
  fetched.add(token);
}

/** @param {SavedSeat} seat The server does not know it. An unfinished one stays until the player has seen that. */
function giveUp(seat) {
  if (seat.endedAt || seat.recorded) forgetSeat(seat);
  else amendSeat(seat, { gone: true, yourMove: false });
}
