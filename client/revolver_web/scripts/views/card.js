/** A room's card. */
import { clone, find, findAs, furnitureOf, setSprite } from "./dom.js";

/** @import { Room } from "../protocol.js" */
/** @import { Cards } from "../game/cards.js" */

/**
 * @param {Cards} cards
 * @param {Room} room
 */
export function cardOf(cards, room) {
  const card = clone("card");
  const lines = cards.lines(room);
  find("h3", card).textContent = cards.room(room.id);
  find("small", card).textContent = cards.words.say(`floor.${room.floor}`);
  setSprite(findAs(".picture", SVGSVGElement, card), furnitureOf(room.id));
  setSprite(find(".effect", card), room.effect ?? "effect");
  for (const [place, line] of card.querySelectorAll("p span").entries())
    line.textContent = lines[place] ?? "";
  return card;
}
