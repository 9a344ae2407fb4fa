/**
 * A place at a table that outlives its sockets.
 *
 *     dialling ── a greeting ──► open ── the socket closes, or falls silent ──► dialling
 *     either ── turned away, or the seat is resumed elsewhere ──► ended
 *
 * Each dial first asks the server who it is, so that a token never goes to another one at the same address.
 */
import { askServer } from "./server.js";
import { Socket } from "./socket.js";

/** @import { Create, Error, Join, Message, Request, Resume, Watch } from "../protocol.js" */
/** @import { Server } from "./server.js" */

/** @typedef {Create | Join | Resume | Watch} Entry */
/** @typedef {"unreachable" | "blocked" | "name_refused"} Trouble */
/**
 * @typedef {Message
 *   | {type: "found", server: Server}
 *   | {type: "lost", trouble: Trouble | null}
 *   | {type: "turned_away", error: Error}
 *   | {type: "replaced", server: Server}
 *   | {type: "taken_over"}} SessionEvent
 */

const SEAT_TAKEN_OVER = 4001;
const PASSING_ERRORS = ["rate_limited", "unavailable", "server_full"];
const AWAITED = ["act", "chat", "call_off", "rematch"];
const WAITS_MS = [0, 250, 500, 1000, 2000];
const WAKING_MS = 800;
const ACTING_MS = 4000;

export class Session {
  #entry;
  #serverId;
  #deliver;
  /** @type {Socket | null} */
  #socket = null;
  #isOpen = false;
  #isEnded = false;
  #dials = 0;
  #failures = 0;
  #retry = 0;

  /**
   * @param {Entry} entry
   * @param {string | null} serverId Null if any will do.
   * @param {(event: SessionEvent) => void} deliver
   */
  constructor(entry, serverId, deliver) {
    this.#entry = entry;
    this.#serverId = serverId;
    this.#deliver = deliver;
    void this.#dial();
  }

  /** @param {Request} request It is lost if the socket is. */
  send(request) {
    if (!this.#isOpen) return;
    this.#socket?.send(request);
    if (AWAITED.includes(request.type)) this.#socket?.probe(ACTING_MS);
  }

  /** The page has been asleep, or the network has changed. */
  wake() {
    if (this.#isOpen) this.#socket?.probe(WAKING_MS);
    else if (!this.#isEnded) void this.#dial();
  }

  close() {
    this.#isEnded = true;
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#isOpen = false;
    this.#dials += 1;
  }

  async #dial() {
    this.#hangUp();
    const dial = this.#dials;
    const server = await askServer();
    if (dial !== this.#dials) return;
    if (!server) return this.#failed("unreachable");
    if (!server.admits_page) return this.#failed("name_refused");
    if (server.id !== (this.#serverId ?? server.id)) return this.#end({ type: "replaced", server });
    this.#serverId = server.id;
    this.#deliver({ type: "found", server });
    this.#socket = new Socket(
      this.#entry,
      (frame) => this.#read(frame),
      (code) => (code === SEAT_TAKEN_OVER ? this.#end({ type: "taken_over" }) : this.#failed("blocked")),
    );
  }

  /** @param {Message} frame */
  #read(frame) {
    if (frame.type === "seated") this.#opened({ type: "resume", code: frame.code, token: frame.token });
    if (frame.type === "watching") this.#opened({ ...this.#entry, type: "watch", code: frame.code });
    if (frame.type !== "error" || this.#isOpen) this.#deliver(frame);
    else if (this.#entry.type === "resume" && PASSING_ERRORS.includes(frame.code)) this.#failed(null);
    else this.#end({ type: "turned_away", error: frame });
  }

  /** @param {Entry} wayBack */
  #opened(wayBack) {
    this.#entry = wayBack;
    this.#isOpen = true;
    this.#failures = 0;
  }

  /** @param {Trouble | null} trouble It is told only once a fresh try has failed too. */
  #failed(trouble) {
    const wait = WAITS_MS[this.#failures] ?? Math.max(...WAITS_MS);
    this.#hangUp();
    this.#retry = setTimeout(() => this.#dial(), wait * (1 + Math.random() / 2));
    this.#deliver({ type: "lost", trouble: this.#failures > 0 ? trouble : null });
    this.#failures += 1;
  }

  /** @param {SessionEvent} why */
  #end(why) {
    this.close();
    this.#deliver(why);
  }
}
