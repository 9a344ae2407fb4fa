/** The rules in full, and the room cards, with the player's own first. */
import { Cards } from "../game/cards.js";
import { asShown } from "../state.js";
import { clone, find, findAs, furnitureOf, mark, setSprite } from "./dom.js";

/** @import { Room } from "../protocol.js" */
/** @import { State } from "../state.js" */

/** One for each line of the rules. */
const ICONS = "heart move shoot listen set_trap detonate effect end_turn flood eye".split(" ");

/**
 * @param {State} state
 * @param {State} before
 */
export function drawRules(state, before) {
  const { words } = state;
  const mansion = mansionIn(state);
  const here = roomIn(asShown(state));
  const deck = find("#cards .cards");
  if (words !== before.words)
    find("#full-rules").replaceChildren(...words.say("help.rules").split("\n").map(ruleOf));
  if (!mansion) return;
  if (words !== before.words || mansion !== mansionIn(before)) {
    const cards = new Cards(words, mansion);
    deck.replaceChildren(...mansion.rooms.map((room) => cardOf(cards, room)));
  }
  for (const [place, card] of [...deck.children].entries())
    mark(card, { own: mansion.rooms[place]?.id === here });
}

/**
 * @param {string} line It may begin with its subject and a colon.
 * @param {number} place
 */
function ruleOf(line, place) {
  const rule = clone("rule");
  const [, subject = "", text = line] = /^([^.:]+): (.*)/.exec(line) ?? [];
  setSprite(rule, ICONS[place] ?? "book");
  find("b", rule).textContent = subject;
  find("span span", rule).textContent = text;
  return rule;
}

/** @param {State} state */
const mansionIn = ({ game, server }) => game?.greeting.mansion ?? server?.mansion;

/** @param {State} state */
const roomIn = ({ game }) => game && "you" in game.view && game.view.you.room;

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
