import { isMyMove, seatedAt } from "../game/game.js";
import { caughtUp } from "../game/missed.js";
import { showPlace } from "./address_bar.js";
import { amendSeat, forgetSeat, saveSeat, seatsAt } from "./seats.js";
import { countResult } from "./streak.js";

/** @import { AskRecord, RecordFrame } from "../protocol.js" */
/** @import { Game, Greeting, Lasting } from "../game/game.js" */
/** @import { Entry } from "../net/session.js" */
/** @import { SavedSeat } from "./seats.js" */

/** The first screen does not wait for it. */
const lastingRecord = () => import("./record.js").catch(() => null);

/** Keeps one session's seat, from before `join` is sent until a rematch takes its place, and each game's record. */
export class Archive {
  #server = "";
  /** @type {SavedSeat | null} */
  #seat = null;
  /** @type {Map<string, {seat: SavedSeat, game: Game}>} Finished games whose records are yet to come, by code. */
  #unrecorded = new Map();

  /**
   * @param {Entry} entry It is about to be sent,
   * @param {string} server to this server.
   */
  entering(entry, server) {
    this.#server = server;
    if (this.#seat || !("code" in entry && "token" in entry && entry.token)) return;
    this.#seat = { server, code: entry.code, token: entry.token };
    if (entry.type === "join") saveSeat(this.#seat);
  }

  /** @param {Greeting} greeting */
  saved(greeting) {
    return seatsAt(this.#server).find(({ token }) => "token" in greeting && token === greeting.token);
  }

  /**
   * @param {Game} game It is new, or in a new phase.
   * @param {string | undefined} opponent
   */
  follow(game, opponent) {
    const { code } = game.greeting;
    const { phase, winner } = game.view;
    const seated = seatedAt(game);
    const seat = seated && { server: this.#server, code, token: seated.token, opponent };
    if (seat && !seated.lesson) {
      const endedAt = phase === "over" ? (this.saved(seated)?.endedAt ?? Date.now()) : undefined;
      saveSeat({ ...seat, strength: seated.strength, endedAt });
      if (endedAt) this.#unrecorded.set(code, { seat, game });
    }
    if (this.#seat && this.#seat.code !== code && !this.#unrecorded.has(this.#seat.code)) this.forget();
    if (seated?.strength && winner !== null) countResult(code, seated.strength, winner === seated.seat);
    this.#seat = seat;
    showPlace({ code, seat });
  }

  /** @param {Game} game As it is now shown, though nobody reads a hidden tab. */
  note(game) {
    const seen = document.hidden ? {} : caughtUp(game).seen;
    const hasOffered = game.rematchOffers.some(({ seat, wait }) => wait && seat === seatedAt(game)?.seat);
    const fields = {
      ...seen,
      ...(hasOffered && { hasOffered }),
      outbox: game.outbox,
      yourMove: isMyMove(game),
    };
    if (this.#seat) amendSeat(this.#seat, fields);
  }

  /** @returns {AskRecord[]} For the games that a rematch has overtaken. */
  recordsOwed() {
    const seats = [...this.#unrecorded.values()].map(({ seat }) => seat);
    const earlier = seats.filter(({ code }) => code !== this.#seat?.code);
    return earlier.map(({ code, token }) => ({ type: "record", code, token }));
  }

  /** @param {RecordFrame} frame */
  async keepRecord({ code = "", record, house }) {
    const finished = this.#unrecorded.get(code);
    if (!finished) return;
    const { seat, game } = finished;
    const kept = { code, record, seat: seatedAt(game)?.seat ?? null, house: house ?? game.greeting.house };
    const recorded = await (await lastingRecord())?.keepGame({ server: seat.server, ...kept });
    this.#unrecorded.delete(code);
    if (code === this.#seat?.code) amendSeat(seat, { recorded });
    else forgetSeat(seat);
  }

  /**
   * @param {Game} game
   * @returns {Promise<Lasting | undefined>} A game that turns out to be hinted is counted with those that were.
   */
  async lastingScore(game) {
    const seated = seatedAt(game);
    const name = "opponent" in game.view && game.view.opponent?.name;
    if (!seated || seated.lesson || !name) return undefined;
    return (await lastingRecord())?.tallyAgainst({ name, strength: seated.strength }, game.record?.hinted);
  }

  forget() {
    if (this.#seat) forgetSeat(this.#seat);
  }
}
