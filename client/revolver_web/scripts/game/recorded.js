/** A finished game that is shown from its record alone, with no server. */
import { greeted } from "./game.js";

/** @import { Deck, House, PublicDeck, Record, WatcherView } from "../protocol.js" */
/** @import { Game, Greeting } from "./game.js" */

/** @typedef {{code: string, seat: number | null, record: Record, house?: House}} Kept */

/**
 * @param {Kept} kept
 * @returns {Game | null} Null if the record has no steps.
 */
export function gameIn({ code, seat, record, house }) {
  const { mansion, strength, winner, ending, steps } = record;
  const last = steps.at(-1);
  if (!last) return null;
  const { turn, active, energy, flooded, decks } = last;
  /** @type {Greeting} */
  const greeting =
    seat !== null
      ? { type: "seated", code, seat, token: "", mansion, house, strength }
      : { type: "watching", code, mansion, house };
  /** @type {WatcherView} */
  const view = {
    ...{ phase: "over", turn, active, energy, flooded, winner, ending },
    players: [publicPart(decks[0]), publicPart(decks[1])],
    revealed: decks,
  };
  return { ...greeted(null, greeting, { type: "update", seq: steps.length, events: [], view }), record };
}

/**
 * @param {Deck} deck
 * @returns {PublicDeck}
 */
function publicPart({ name, traps, charge, hits_taken }) {
  return { name, traps: traps.length, charge: charge !== null, hits_taken, could_be: null };
}
