/** The cutaway of the house, as an element. The server lays it out; here it is only built and lit. */
import { clone, find, findAs, furnitureOf, make, setSprite } from "../dom.js";

/** @import { Box, House } from "../../protocol.js" */
/** @import { Cards } from "../../game/cards.js" */

const BEND = 0.22; // of a path's step, so that the way back does not hide the way there

/** Each room is a button, whose `value` is its id. */
export class HouseMap extends HTMLElement {
  /** @type {Map<string, HTMLElement>} */
  rooms = new Map();
  /** @type {{rooms: string[], element: HTMLElement}[]} */
  doors = [];
  /** @type {House | undefined} */
  #house;

  /**
   * @param {House} house
   * @param {Cards} cards
   */
  build(house, cards) {
    const trails = clone("trails");
    this.#house = house;
    this.rooms = new Map(cards.mansion.rooms.map(({ id }) => [id, roomButton(house, cards, id)]));
    this.doors = house.doors.flatMap(({ kind, rooms, at }) => {
      const along = at?.left === at?.right ? "upright" : "level";
      return at ? [{ rooms, element: placed(make("span", "", `way ${kind} ${along}`), at) }] : [];
    });
    const floors = house.floors.map(({ floor, top, bottom }) =>
      placed(make("span", "", `storey ${floor}`), { left: 0, top, right: house.columns, bottom }),
    );
    findAs("svg", SVGSVGElement, trails).setAttribute("viewBox", `0 0 ${house.columns} ${house.rows}`);
    this.style.setProperty("--columns", String(house.columns));
    this.style.setProperty("--rows", String(house.rows));
    this.classList.toggle("numbered", this.doors.length < house.doors.length);
    this.replaceChildren(
      ...floors,
      ...this.rooms.values(),
      ...this.doors.map((door) => door.element),
      trails,
    );
  }

  /**
   * @param {"yours" | "theirs" | "tracer"} trail A player's path, or the straight line of a shot.
   * @param {string[]} rooms
   */
  trace(trail, rooms) {
    const shift = { yours: -0.45, theirs: 0.45, tracer: 0 }[trail];
    const points = rooms.flatMap((room) => {
      const box = this.#house?.rooms[room];
      return box ? [{ x: (box.left + box.right) / 2 + shift, y: (box.top + box.bottom) / 2 + 0.1 }] : [];
    });
    const bend = trail === "tracer" ? 0 : BEND;
    const strokes = points.map(({ x, y }, place) => {
      const from = points[place - 1];
      if (!from) return `M${x} ${y}`;
      return `Q${(from.x + x) / 2 + (y - from.y) * bend * 2} ${(from.y + y) / 2 - ((x - from.x) * bend) / 3} ${x} ${y}`;
    });
    findAs(`.trails .${trail}`, SVGPathElement, this).setAttribute("d", strokes.join(""));
  }
}

customElements.define("house-map", HouseMap);

/**
 * @param {House} house
 * @param {Cards} cards
 * @param {string} id
 */
function roomButton(house, cards, id) {
  const button = clone("room");
  const box = house.rooms[id];
  const effect = cards.effectIn(id);
  /** @param {string} room */
  const numberOf = (room) => cards.mansion.rooms.findIndex((each) => each.id === room) + 1;
  const passages = house.doors.filter(({ kind, rooms }) => kind === "passage" && rooms.includes(id));
  const beyond = passages.flatMap(({ rooms }) => rooms.filter((room) => room !== id));
  button.setAttribute("value", id);
  button.setAttribute("aria-keyshortcuts", String(numberOf(id)));
  button.setAttribute("aria-describedby", `about-${id}`);
  find(".description", button).id = `about-${id}`;
  find(".name", button).textContent = cards.room(id);
  find(".number", button).textContent = String(numberOf(id));
  find(".passages", button).append(...beyond.map((room) => make("i", String(numberOf(room)))));
  setSprite(findAs(".furniture", SVGSVGElement, button), furnitureOf(id));
  if (effect) setSprite(find(".label", button), effect);
  return box ? placed(button, box) : button;
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
function placed(element, box) {
  for (const [side, line] of Object.entries(box)) element.style.setProperty(`--${side}`, String(line));
  return element;
}
