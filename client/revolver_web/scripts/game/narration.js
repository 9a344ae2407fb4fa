/** Events and positions, as sentences. The console chooses the same ones: both pass tests/web/cases.json. */
import { ownSide } from "./board.js";
import { Cards } from "./cards.js";

/** @import { ActionJson, EventJson, Hint, Point } from "../protocol.js" */
/** @import { Facts, Words } from "../language/words.js" */
/** @import { Board } from "./board.js" */

/** @typedef {{text: string, tone: "own" | "other" | "miss" | "hit" | "hurt" | "chat" | "note" | "warning"}} Sentence */

/** Words a board, and the events on it, for its viewer. */
export class Narrator extends Cards {
  /**
   * @param {Words} words
   * @param {Board} board
   */
  constructor(words, board) {
    super(words, board.mansion);
    this.board = board;
  }

  /** @param {number} seat */
  name(seat) {
    return this.board.sides[seat]?.name ?? "?";
  }

  /**
   * @param {number} seat
   * @param {string} key Of a sentence with the forms `you` and `them`.
   * @param {Facts} facts
   */
  about(seat, key, facts = {}) {
    const form = seat === this.board.viewer ? "you" : "them";
    return this.words.say(`${key}.${form}`, { name: this.name(seat), ...facts });
  }

  /**
   * @param {EventJson} event
   * @returns {Generator<Sentence>}
   */
  *event(event) {
    const { words, board } = this;
    const { seat, effect, hit } = event;
    const key = event.by_clock ? `event.clock.${event.kind}` : `event.${effect ?? event.kind}`;
    if (event.called_off) yield { text: this.about(seat, "call_off.done"), tone: "other" };
    if (event.kind === "abandon") return; // the outcome tells of an abandoned game
    const places = { room: this.room(event.room), origin: this.room(event.from), ...this.places(effect) };
    if (event.by_clock) yield { text: this.about(seat, "event.by_clock"), tone: "warning" };
    if (event.by_clock && board.days) {
      yield { text: this.about(1 - seat, "days.claimed"), tone: "other" };
    } else if (seat === board.viewer) {
      yield { text: words.say(event.ahead ? "ahead.used" : `${key}.you`, places), tone: "own" };
    } else {
      const form = event.room && words.has(`${key}.seen`) ? "seen" : "them";
      yield { text: words.say(`${key}.${form}`, { name: this.name(seat), ...places }), tone: "other" };
    }
    if (effect === "echo" && event.room)
      yield { text: this.about(1 - seat, "event.found", places), tone: "miss" };
    if (hit)
      yield { text: this.about(1 - seat, "event.hit"), tone: 1 - seat === board.viewer ? "hurt" : "hit" };
    if (hit === false && !effect) yield { text: words.say("event.miss"), tone: "miss" };
  }

  /** @param {EventJson[]} events */
  story(events) {
    return events.flatMap((event) => [...this.event(event)].map(({ text }) => text)).join(" ");
  }

  /** @param {EventJson} event The room that an attack falls on. */
  struck({ effect, room }) {
    return (effect ? this.mansion.effects?.[effect]?.room : room) ?? undefined;
  }

  outcome() {
    const { winner, viewer, ending, days } = this.board;
    if (ending === "called_off") return this.words.say("call_off.outcome");
    if (winner === null) return this.words.say("outcome.abandoned");
    const own = winner === viewer ? "won" : "lost";
    const outcome = this.words.say(`outcome.${viewer === null ? "watched" : own}`, {
      name: this.name(winner),
    });
    if (ending !== "out_of_time") return outcome;
    return `${this.about(1 - winner, days ? "days.outcome" : "outcome.forfeit")} ${outcome}`;
  }

  /** @param {EventJson} event One that hit: when, where and with what. */
  hit(event) {
    const facts = { turn: event.turn ?? 0, name: this.name(event.seat), room: this.room(this.struck(event)) };
    return this.words.say(`review.hit.${event.effect ?? event.kind}`, facts);
  }

  /** @param {number} seat */
  couldBe(seat) {
    const open = this.board.sides[seat]?.couldBe;
    if (!open) return this.about(seat, "notebook.off");
    const others = this.allBut(open);
    if (others.length === 0) return this.about(seat, "notebook.anywhere");
    if (others.length <= 2 && open.length > 2) {
      return this.about(seat, "notebook.except", { rooms: this.rooms(others, "or") });
    }
    const key = open.length === 1 ? "notebook.certain" : "notebook.some";
    return this.about(seat, key, { rooms: this.rooms(open, "or") });
  }

  /**
   * @param {number} seat
   * @returns {Generator<string>} Where its traps must be, and where else they could be.
   */
  *traps(seat) {
    const { trapsCouldBe = [], trapsMustBe = [] } = this.board.sides[seat] ?? {};
    const uncertain = trapsCouldBe.filter((id) => !trapsMustBe.includes(id));
    const safe = this.allBut(trapsCouldBe);
    if (trapsMustBe.length > 0)
      yield this.about(seat, "notebook.traps_must_be", { rooms: this.rooms(trapsMustBe, "and") });
    if (uncertain.length === 0) return;
    if (safe.length === 0) yield this.about(seat, "notebook.traps_anywhere");
    else if (safe.length <= 2 && uncertain.length > 2)
      yield this.about(seat, "notebook.traps_except", { rooms: this.rooms(safe, "or") });
    else yield this.about(seat, "notebook.traps_could_be", { rooms: this.rooms(uncertain, "or") });
  }

  /** @param {number} seat All that the notebook has on it. */
  notebook(seat) {
    return [this.couldBe(seat), ...this.traps(seat)].join(" ");
  }

  /** @param {string[]} rooms */
  allBut(rooms) {
    return this.mansion.rooms.map(({ id }) => id).filter((id) => !rooms.includes(id));
  }

  /**
   * @param {ActionJson} action As one would advise it,
   * @param {string | null | undefined} here to a player in this room.
   */
  advised({ kind, room }, here) {
    const effect = kind === "effect" ? this.effectIn(here) : undefined;
    return this.words.say(`advice.${effect ?? kind}`, { room: this.room(room), ...this.places(effect) });
  }

  /** @param {Pick<Hint, "action" | "because">} hint */
  hint({ action, because = [] }) {
    const advised = this.advised(action, ownSide(this.board)?.room);
    return this.words.say("hint.line", { action: advised, why: this.because(because) }).trim();
  }

  /** @param {Point[]} points Of a reason, which is told to the player who chooses. */
  because(points) {
    const { words } = this;
    const known = points.filter(({ kind }) => words.has(`because.${kind}`));
    const sentences = known.map(({ kind, room, origin, rooms = [], plan = [], ...numbers }) => {
      const steps = plan.map((each) => this.advised(each.action, each.origin));
      const places = { room: this.room(room), origin: this.room(origin), rooms: this.rooms(rooms, "or") };
      return words.say(`because.${kind}`, { ...numbers, ...places, plan: words.join(steps, "then") });
    });
    return sentences.join(" ");
  }

  /**
   * @param {string | null | undefined} reason
   * @param {string | null | undefined} room That the action names.
   * @param {number} cost
   */
  whyNot(reason, room, cost) {
    const key = this.words.has(`reason.${reason}`) ? `reason.${reason}` : "error.illegal_action";
    const here = this.room(ownSide(this.board)?.room);
    return this.words.say(key, { here, room: this.room(room), cost, energy: this.board.energy });
  }
}
