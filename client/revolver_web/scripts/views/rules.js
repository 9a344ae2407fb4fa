/** The rules in full, and every card, with the player's own first. */
import { Cards } from "../game/cards.js";
import { cardOf } from "./card.js";
import { find, make, mark } from "./dom.js";

/** @import { State } from "../store.js" */

/**
 * @param {State} state
 * @param {State} before
 */
export function drawRules(state, before) {
  const { words } = state;
  const mansion = mansionIn(state);
  const here = roomIn(state);
  const deck = find("#cards .cards");
  if (words !== before.words) {
    const rules = words.say("help.rules").split("\n");
    find("#full-rules").replaceChildren(...rules.map((rule) => make("p", rule)));
  }
  if (!mansion) return;
  if (words !== before.words || mansion !== mansionIn(before)) {
    const cards = new Cards(words, mansion);
    deck.replaceChildren(...mansion.rooms.map((room) => cardOf(cards, room)));
  }
  for (const [place, card] of [...deck.children].entries())
    mark(card, { own: mansion.rooms[place]?.id === here });
}

/** @param {State} state */
const mansionIn = ({ game, server }) => game?.greeting.mansion ?? server?.mansion;

/** @param {State} state */
const roomIn = ({ game }) => game && "you" in game.view && game.view.you.room;
