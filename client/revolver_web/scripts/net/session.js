/** A place at a table, which is entered again on each new socket. */
import { Line } from "./line.js";
import { passwords } from "./server.js";

/** @import { Create, Error, Join, Request, Resume, Watch } from "../protocol.js" */
/** @import { LineEvent } from "./line.js" */
/** @import { Server } from "./server.js" */

/** @typedef {Create | Join | Resume | Watch} Entry The request by which a table is entered. */
/**
 * @typedef {LineEvent
 *   | {type: "found", server: Server}
 *   | {type: "turned_away", entry: Entry, error: Error}
 *   | {type: "replaced", server: Server}} SessionEvent
 */

const PASSING_ERRORS = ["rate_limited", "unavailable", "server_full"];
const AWAITED = ["act", "chat", "call_off", "rematch"];
const ACTING_MS = 4000;

export class Session {
  line = new Line(
    (server) => this.#greet(server),
    (event) => this.#read(event),
  );
  #entry;
  #serverId;
  #keyAt;
  #deliver;
  #isPlayer = false;

  /**
   * @param {Entry} entry
   * @param {string | null} serverId Null if any will do.
   * @param {(serverId: string) => string | undefined} keyAt The player's key there.
   * @param {(event: SessionEvent) => void} deliver
   */
  constructor(entry, serverId, keyAt, deliver) {
    this.#entry = entry;
    this.#serverId = serverId;
    this.#keyAt = keyAt;
    this.#deliver = deliver;
    void this.line.dial();
  }

  /** @param {Request} request It is lost if the socket is. */
  send(request) {
    if (this.line.isOpen) this.line.send(request, AWAITED.includes(request.type) ? ACTING_MS : 0);
  }

  /**
   * @param {Server} server
   * @returns {Request[]}
   */
  #greet(server) {
    if (server.id !== (this.#serverId ?? server.id)) {
      this.#end({ type: "replaced", server });
      return [];
    }
    this.#serverId = server.id;
    this.#isPlayer = false;
    this.#deliver({ type: "found", server });
    const key = this.#keyAt(server.id);
    const password = passwords.get(server.id);
    const entry = this.#entry.type === "resume" ? this.#entry : { ...this.#entry, password };
    return key ? [{ type: "hello", key }, entry] : [entry];
  }

  /** @param {LineEvent} event */
  #read(event) {
    if (event.type === "player") this.#isPlayer = true;
    if (event.type === "player" || event.type === "games") return; // the player's connection has them too
    if (event.type === "seated") {
      const { code, token, seat } = event;
      this.#opened({ type: "resume", code, token, seat });
    }
    if (event.type === "watching") this.#opened({ type: "watch", code: event.code });
    if (event.type !== "error" || this.line.isOpen) this.#deliver(event);
    else if (event.about !== "hello") this.#refused(event);
  }

  /** @param {Entry} wayBack */
  #opened(wayBack) {
    this.#entry = wayBack;
    this.line.opened();
  }

  /** @param {Error} error A player whose token has stopped working comes back by their key. */
  #refused(error) {
    const entry = this.#entry;
    if (entry.type === "resume" && PASSING_ERRORS.includes(error.code)) return this.line.failed(null);
    if (entry.type === "resume" && entry.token && error.code === "bad_token" && this.#isPlayer) {
      this.#entry = { ...entry, token: undefined };
      return this.line.send(this.#entry);
    }
    this.#end({ type: "turned_away", entry, error });
  }

  /** @param {SessionEvent} why */
  #end(why) {
    this.line.close();
    this.#deliver(why);
  }
}
