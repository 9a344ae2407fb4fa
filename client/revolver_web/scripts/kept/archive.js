import { seatedAt } from "../game/game.js";
import { showPlace } from "./address_bar.js";
import { forgetSeat, saveSeat } from "./seats.js";
import { countResult } from "./streak.js";

/** @import { Game } from "../game/game.js" */
/** @import { Entry } from "../net/session.js" */
/** @import { SavedSeat } from "./seats.js" */

/** Keeps one session's seat, from before `join` is sent until the game is over and no rematch is on offer. */
export class Archive {
  #server = "";
  /** @type {SavedSeat | null} */
  #seat = null;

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

  /**
   * @param {Game} game It is new, or in a new phase.
   * @param {string | undefined} opponent
   */
  follow(game, opponent) {
    const { code } = game.greeting;
    const { phase, winner } = game.view;
    const seated = seatedAt(game);
    const seat = seated && { server: this.#server, code, token: seated.token, opponent };
    if (seat && phase !== "over" && !seated.lesson) saveSeat(seat);
    if (this.#seat?.code !== code || phase === "over") this.forget();
    if (seated?.strength && winner !== null) countResult(code, seated.strength, winner === seated.seat);
    this.#seat = seat;
    showPlace({ code, seat });
  }

  /** The rematch may begin unseen, and only the old seat leads to it. */
  keepForRematch() {
    if (this.#seat) saveSeat(this.#seat);
  }

  forget() {
    if (this.#seat) forgetSeat(this.#seat);
  }
}
