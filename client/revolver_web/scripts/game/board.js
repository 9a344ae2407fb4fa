/** A position as one viewer may see it, whether it comes from a live game or a record. */

/** @import { Deck, Mansion, PublicDeck, View, WatcherView } from "../protocol.js" */
/** @import { Words } from "../language/words.js" */
/** @import { Greeting } from "./game.js" */

/**
 * @typedef {object} Side One player. The last three are empty unless the viewer may know them.
 * @property {string} name
 * @property {number} hitsTaken
 * @property {number} trapCount
 * @property {boolean} hasCharge
 * @property {string[] | null} couldBe
 * @property {string[]} trapsCouldBe
 * @property {string[]} trapsMustBe
 * @property {string | null} room
 * @property {string[]} traps
 * @property {string | null} charge
 */

/**
 * @typedef {Pick<View, "phase" | "turn" | "active" | "energy" | "flooded" | "winner" | "ending" | "days"> & {
 *   mansion: Mansion,
 *   viewer: number | null,
 *   near: number,
 *   sides: Side[],
 * }} Board The viewer is null for a watcher, and with all shown. The near seat is drawn first, in lamplight.
 */

const UNKNOWN = { room: null, traps: [], charge: null };

/**
 * @param {Greeting} greeting
 * @param {View | WatcherView} view
 * @param {Words} words
 * @returns {Board}
 */
export function boardOf(greeting, view, words) {
  const { phase, turn, active, energy, flooded, winner, ending, days } = view;
  const seated = greeting.type === "seated" ? greeting : null;
  const viewer = seated?.seat ?? null;
  const sides = decksOf(view, viewer).flatMap((deck) => (deck ? [sideOf(deck)] : []));
  if (sides[1] && seated?.strength) sides[1].name = words.say("computer.name");
  if (sides[1] && seated?.lesson) sides[1].name = words.say("lesson.tutor");
  const { mansion } = greeting;
  const position = { phase, turn, active, energy, flooded, winner, ending };
  return { mansion, days, viewer, near: viewer ?? 0, sides, ...position };
}

/**
 * @param {View | WatcherView} view
 * @param {number | null} viewer
 * @returns {(Deck | PublicDeck | null)[]}
 */
function decksOf(view, viewer) {
  if (view.revealed) return view.revealed;
  if ("players" in view) return view.players;
  return viewer ? [view.opponent, view.you] : [view.you, view.opponent];
}

/**
 * @param {Deck | PublicDeck} deck
 * @returns {Side}
 */
export function sideOf(deck) {
  const side = {
    name: deck.name,
    hitsTaken: deck.hits_taken,
    couldBe: deck.could_be ?? null,
    trapsCouldBe: deck.traps_could_be ?? [],
    trapsMustBe: deck.traps_must_be ?? [],
  };
  if (!("room" in deck)) return { ...side, trapCount: deck.traps, hasCharge: deck.charge, ...UNKNOWN };
  const { room, traps, charge } = deck;
  return { ...side, trapCount: traps.length, hasCharge: charge !== null, room, traps, charge };
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export const masked = (side) => ({ ...side, ...UNKNOWN });

/** @param {Board} board */
export const ownSide = (board) => (board.viewer === null ? undefined : board.sides[board.viewer]);

/**
 * @param {Board} board
 * @param {number} seat
 * @returns {"yours" | "theirs"} The colour that it is drawn in.
 */
export const colourOf = (board, seat) => (seat === board.near ? "yours" : "theirs");

/**
 * @param {Board} board
 * @param {number} seat
 * @returns {string} The sprite that it is drawn as.
 */
export const characterOf = (board, seat) => (seat === board.near ? "figure" : "rival");
