/** The cutaway of the house, as an element. The server lays it out; here it is only built, and walked through. */
import { clone, find, findAs, furnitureOf, make, mark, setSprite } from "../dom.js";

/** @import { Box, House } from "../../protocol.js" */
/** @import { Cards } from "../../game/cards.js" */

/** @typedef {{x: number, y: number}} Point In columns and rows. */
/** @typedef {"yours" | "theirs"} Colour */

// To where a figure stands, in columns, as in house.css. The second is the opponent's, in the player's room.
const [NEAR_THE_WALL, BEHIND] = [1, 1.8];
const CHEST = 0.4; // above the floor, in rows
const WIDE = 6; // a door in so long a wall is set to the right, clear of the name below it

/** Each room is a button, whose `value` is its id. */
export class HouseMap extends HTMLElement {
  /** @type {Map<string, HTMLElement>} */
  rooms = new Map();
  /** @type {{rooms: string[], at: Box, element: HTMLElement}[]} */
  doors = [];
  /** @type {House | undefined} */
  #house;

  get rows() {
    return this.#house?.rows ?? 1;
  }

  /**
   * @param {House} house
   * @param {Cards} cards
   */
  build(house, cards) {
    const trails = clone("trails");
    this.#house = house;
    this.rooms = new Map(cards.mansion.rooms.map(({ id }) => [id, roomButton(house, cards, id)]));
    this.doors = house.doors.flatMap(({ kind, rooms, at: wall }) => {
      if (!wall) return [];
      const at = kind === "stairwell" ? wall : openingIn(wall);
      const element = placed(clone("door"), at);
      element.classList.add(kind, wall.left === wall.right ? "upright" : "level");
      return [{ rooms, at, element }];
    });
    const floors = house.floors.map(({ floor, top, bottom }) => {
      const storey = make("span", "", "storey");
      storey.append(make("small", cards.words.say(`floor.${floor}`)));
      return placed(storey, { left: 0, top, right: house.columns, bottom });
    });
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
   * @param {string} room
   * @param {Colour} [colour] Where that figure stands, in place of the middle.
   * @returns {Point}
   */
  spot(room, colour) {
    const { left = 0, top = 0, right = 0, bottom = 0 } = this.#house?.rooms[room] ?? {};
    const isBehind = colour === "theirs" && this.rooms.get(room)?.dataset.yours;
    if (colour) return { x: right - (isBehind ? BEHIND : NEAR_THE_WALL), y: bottom - CHEST };
    return { x: (left + right) / 2, y: (top + bottom) / 2 + 0.1 };
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {Colour} colour
   * @returns {Point[]} A figure's way through the door between them, or straight there if none is drawn.
   */
  route(from, to, colour) {
    const [start, end] = [this.spot(from, colour), this.spot(to, colour)];
    const door = this.doors.find(({ rooms }) => rooms.includes(from) && rooms.includes(to))?.at;
    if (!door) return [start, end];
    const x = (door.left + door.right) / 2;
    const heights =
      door.left === door.right && door.top < door.bottom ? [door.bottom - CHEST] : [start.y, end.y];
    return [start, ...heights.map((y) => ({ x, y })), end];
  }

  /**
   * @param {Colour | "sights" | "better" | "tracer"} trail
   * @param {Point[][]} lines
   */
  trace(trail, lines = []) {
    const pairs = lines.map((points) => points.map(({ x, y }) => `${x} ${y}`));
    const strokes = pairs.map((line) => `M${line.join("L")}`).join("");
    const path = findAs(`.trails path.${trail}`, SVGPathElement, this);
    if (path.getAttribute("d") !== strokes) path.setAttribute("d", strokes);
  }

  /**
   * The figure is already in its new room, and is only hidden there while a double walks over.
   * @param {Colour} colour
   * @param {Point[]} route
   * @param {number} duration
   */
  walk(colour, route, duration) {
    const { columns = 1, rows = 1 } = this.#house ?? {};
    const steps = route.map(({ x, y }) => ({
      transform: `translate(${(100 * x) / columns}%, ${(100 * (y + CHEST)) / rows}%)`,
      visibility: "visible",
    }));
    find(`.walker.${colour}`, this).animate(steps, duration);
    this.querySelector(`[data-${colour}=here] .figure.${colour}`)?.animate({ opacity: [0, 0] }, duration);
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
  const ways = house.doors.filter(({ rooms }) => rooms.includes(id));
  const passages = ways.filter(({ kind }) => kind === "passage");
  const beyond = passages.flatMap(({ rooms }) => rooms.filter((room) => room !== id));
  const stairs = ways.find(({ kind, at }) => kind === "stairwell" && at?.left === 0)?.at;
  mark(button, {
    floor: cards.card(id)?.floor,
    stairs: stairs && (stairs.bottom === box?.top ? "above" : "below"),
  });
  button.setAttribute("value", id);
  button.setAttribute("aria-keyshortcuts", String(numberOf(id)));
  button.setAttribute("aria-describedby", `about-${id}`);
  find(".description", button).id = `about-${id}`;
  find(".name", button).textContent = cards.room(id);
  find(".heard", button).append(cards.words.say("house.next_door"));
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

/** @param {Box} wall */
function openingIn(wall) {
  const width = wall.right - wall.left;
  const x = wall.left + width * (width < WIDE ? 1 / 2 : 2 / 3);
  return { ...wall, left: x, right: x };
}
