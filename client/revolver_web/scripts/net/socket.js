import { OWN_PAGE } from "../language/links.js";

/** @import { Message, Request } from "../protocol.js" */

const OPENING_MS = 4000;
const QUIET_MS = 10_000;
const ANSWER_MS = 8000;

/** One websocket, which is given up once it is silent for too long. A dead one can look open for minutes. */
export class Socket {
  #websocket = new WebSocket(`${OWN_PAGE.replace(/^http/, "ws")}v1`);
  #listening = new AbortController();
  #timer = 0;
  #onClose;

  /**
   * @param {Request[]} first Sent as soon as it opens.
   * @param {(frame: Message) => void} onFrame
   * @param {(code?: number) => void} onClose Called once, unless `close` is called first.
   */
  constructor(first, onFrame, onClose) {
    const { signal } = this.#listening;
    /** @param {MessageEvent<string>} event */
    const read = (event) => {
      this.#after(QUIET_MS, () => this.probe());
      onFrame(JSON.parse(event.data));
    };
    const greet = () => {
      for (const request of first) this.send(request);
      this.#after(ANSWER_MS, () => this.#giveUp());
    };
    this.#onClose = onClose;
    this.#websocket.addEventListener("open", greet, { signal });
    this.#websocket.addEventListener("message", read, { signal });
    this.#websocket.addEventListener("close", (event) => this.#giveUp(event.code), { signal });
    this.#after(OPENING_MS, () => this.#giveUp());
  }

  /** @param {Request} request */
  send(request) {
    if (this.#websocket.readyState === WebSocket.OPEN) this.#websocket.send(JSON.stringify(request));
  }

  /** @param {number} patience Milliseconds for any frame to show that the server is there. */
  probe(patience = ANSWER_MS) {
    this.send({ type: "ping" });
    this.#after(patience, () => this.#giveUp());
  }

  close() {
    clearTimeout(this.#timer);
    this.#listening.abort();
    this.#websocket.close();
  }

  /** @param {number} [code] */
  #giveUp(code) {
    this.close();
    this.#onClose(code);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then In place of whatever was due.
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}
