/** @import { SessionEvent } from "../net/session.js" */

const STEP_MS = 700;
const AFTER_ATTACK_MS = 1600;

/** Passes events on in order, but gives the player time to see each action of a program, which plays at once. */
export class Pace {
  /** @type {SessionEvent[]} */
  #waiting = [];
  #readyAt = 0;
  #timer = 0;
  #isPaced;
  #deliver;

  /**
   * @param {(event: SessionEvent) => boolean} isPaced
   * @param {(event: SessionEvent) => void} deliver
   */
  constructor(isPaced, deliver) {
    this.#isPaced = isPaced;
    this.#deliver = deliver;
  }

  /** @param {SessionEvent} event */
  push(event) {
    this.#waiting.push(event);
    this.#drain();
  }

  stop() {
    this.#waiting = [];
  }

  #drain() {
    clearTimeout(this.#timer);
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const wait = this.#isPaced(next) ? this.#readyAt - performance.now() : 0;
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#drain(), wait);
        return;
      }
      if (next.type === "update") {
        const isAttack = next.events.some((event) => "hit" in event);
        this.#readyAt = performance.now() + (isAttack ? AFTER_ATTACK_MS : STEP_MS);
      }
      this.#waiting.shift();
      this.#deliver(next);
    }
  }
}
