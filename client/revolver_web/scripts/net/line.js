/**
 * A connection that outlives its sockets.
 *
 *     dialling ── the server answers ──► open ── the socket closes, or falls silent ──► dialling
 *     either ── the server sends it away ──► closed
 *
 * Each dial first asks the server who it is, so that no secret goes to another one at the same address.
 */
import { askServer, SIGN_IN_RETRY_MS } from "./server.js";
import { Socket } from "./socket.js";

/** @import { Message, Request } from "../protocol.js" */
/** @import { Server, Trouble } from "./server.js" */

/** @typedef {"taken_over" | "signed_out" | "removed"} Dismissal */
/** @typedef {Message | {type: "lost", trouble: Trouble | null} | {type: "sent_away", why: Dismissal}} LineEvent */

/** @type {{[closeCode: number]: Dismissal}} */
const DISMISSALS = { 4001: "taken_over", 4002: "signed_out", 4003: "removed" };
const WAITS_MS = [0, 250, 500, 1000, 2000];
const WAKING_MS = 800;

export class Line {
  isOpen = false;
  #greet;
  #deliver;
  /** @type {Socket | null} */
  #socket = null;
  #isClosed = true; // until it is first dialled
  #dials = 0;
  #failures = 0;
  #retry = 0;

  /**
   * @param {(server: Server) => Request[]} greet What to say first to the server that is found.
   * @param {(event: LineEvent) => void} deliver
   */
  constructor(greet, deliver) {
    this.#greet = greet;
    this.#deliver = deliver;
  }

  /** Starts afresh, on a new socket. */
  async dial() {
    this.#hangUp();
    this.#isClosed = false;
    const dial = this.#dials;
    const { server, trouble } = await askServer();
    if (dial !== this.#dials) return;
    if (!server) return this.failed(trouble);
    const first = this.#greet(server);
    if (dial === this.#dials) this.#socket = new Socket(first, this.#deliver, (code) => this.#ended(code));
  }

  /** The server has answered as it should. */
  opened() {
    this.isOpen = true;
    this.#failures = 0;
  }

  /**
   * @param {Request} request It is lost if the socket is.
   * @param {number} [patience] Milliseconds within which the server must show that it is there.
   */
  send(request, patience) {
    this.#socket?.send(request);
    if (patience) this.#socket?.probe(patience);
  }

  /** The page has been asleep, or the network has changed. */
  wake() {
    if (this.isOpen) this.#socket?.probe(WAKING_MS);
    else if (!this.#isClosed) void this.dial();
  }

  /** @param {Trouble | null} trouble It is told only once a fresh try has failed too. */
  failed(trouble) {
    const mustSignIn = trouble === "sign_in" && this.#failures > 0;
    const wait = mustSignIn ? SIGN_IN_RETRY_MS : (WAITS_MS[this.#failures] ?? Math.max(...WAITS_MS));
    this.#hangUp();
    this.#retry = setTimeout(() => this.dial(), wait * (1 + Math.random() / 2));
    this.#deliver({ type: "lost", trouble: this.#failures > 0 ? trouble : null });
    this.#failures += 1;
  }

  close() {
    this.#isClosed = true;
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.isOpen = false;
    this.#dials += 1;
  }

  #ended(code = 0) {
    const why = DISMISSALS[code];
    if (!why) return this.failed("blocked");
    this.close();
    this.#deliver({ type: "sent_away", why });
  }
}
