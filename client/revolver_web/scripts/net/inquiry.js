/** A socket with no seat, for the questions that need none. It never redials, so it knows one server only. */
import { askServer } from "./server.js";
import { Socket } from "./socket.js";

/** @import { AskPeek, AskRecord, AskTables, Message } from "../protocol.js" */
/** @import { Server } from "./server.js" */

export class Inquiry {
  isClosed = false;
  /** @type {Socket | null} */
  #socket = null;
  /** @type {(answer: Message | null) => void} */
  #answer = () => {};

  /** @param {Server} server */
  constructor(server) {
    this.server = server;
  }

  get isConnected() {
    return this.#socket !== null && !this.isClosed;
  }

  /** @returns {Promise<Inquiry | null>} Null if no server would let this page in. */
  static async open() {
    const server = await askServer();
    return server?.admits_page ? new Inquiry(server) : null;
  }

  /**
   * @param {AskTables | AskPeek | AskRecord} question One at a time.
   * @returns {Promise<Message | null>} Null once the socket is closed.
   */
  async ask(question) {
    if (this.isClosed) return null;
    this.#socket?.send(question);
    this.#socket ??= new Socket(
      question,
      (frame) => frame.type === "pong" || this.#answer(frame),
      () => this.close(),
    );
    return new Promise((resolve) => {
      this.#answer = resolve;
    });
  }

  close() {
    this.isClosed = true;
    this.#socket?.close();
    this.#answer(null);
  }
}

/** @param {Message | null} answer The server counts such an answer against the address. */
export const isUnknownSeat = (answer) =>
  answer?.type === "error" && ["no_such_game", "bad_token"].includes(answer.code);
