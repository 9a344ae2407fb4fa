/** Who and what is in each room of the house, and which rooms are on offer. */
import { chooseRoom } from "../../commands/playing.js";
import { colourOf, ownSide } from "../../game/board.js";
import { owedIn, roomsFor, suggestedIn } from "../../game/game.js";
import { pathOf } from "../../game/replay.js";
import { find, findAs, mark, setSprite, setText } from "../dom.js";
import { HouseMap } from "./house_map.js";

/** @import { Record } from "../../protocol.js" */
/** @import { Board, Side } from "../../game/board.js" */
/** @import { State, Table } from "../../state.js" */

const MOST_STOPS = 8; // of a path, counted from its end
const TRAP_LEGENDS = { here: "legend.trap", surely: "legend.trap_must_be", maybe: "legend.trap_could_be" };

export const house = findAs("house-map", HouseMap);

house.addEventListener("click", ({ target }) => {
  const room = target instanceof Element && target.closest("button")?.value;
  if (room) chooseRoom(room);
});

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawScene(table, before) {
  const { game, narrator, words } = table;
  const isNew = game.greeting !== before.game?.greeting || words !== before.words;
  if (isNew) house.build(game.greeting.house, narrator);
  for (const [id, button] of house.rooms) drawRoom(button, table, id);
  if (game.record) for (const seat of [0, 1]) drawPath(table, game.record, seat);
}

/** @param {Table} table */
export function drawOffers({ game, board, narrator, choice, examined, puzzle }) {
  const kind = choice?.kind ?? owedIn(game);
  const here = examined ?? ownSide(board)?.room ?? "";
  const targets = narrator.card(examined)?.shoot ?? [];
  const chosen = choice?.room;
  const isRated = choice === puzzle?.tried?.action;
  const offered = roomsFor(game, kind).filter((room) => !isRated || room === chosen);
  const advice = suggestedIn(game);
  const suggested = !chosen && advice?.kind === (kind ?? "move") && advice.room; // once a press there would play it
  for (const [id, button] of house.rooms) {
    const isOffered = offered.includes(id);
    mark(button, {
      offered: isOffered && kind,
      passed: !isOffered && offered.length > 0 && !isRated,
      chosen: id === chosen,
      suggested: id === suggested,
      examined: id === examined,
      target: targets.includes(id),
    });
  }
  for (const { rooms, element } of house.doors) mark(element, { lit: rooms.includes(here) });
}

/**
 * @param {HTMLElement} button
 * @param {Table} table
 * @param {string} id
 */
function drawRoom(button, { board, narrator, words }, id) {
  const told = [];
  for (const seat of [0, 1]) {
    const side = board.sides[seat];
    const colour = colourOf(board, seat);
    const presence = side && presenceIn(board, side, id);
    const trap = side && trapIn(side, id);
    mark(button, {
      [colour]: presence,
      [`${colour}-trap`]: trap,
      [`${colour}-charge`]: side?.charge === id,
    });
    if (presence) {
      setSprite(
        findAs(`.figure.${colour}`, SVGSVGElement, button),
        presence === "maybe" ? "shadow" : "figure",
      );
      const key =
        seat === board.viewer ? "you" : { here: "is_here", surely: "is_here", maybe: "could_be" }[presence];
      told.push(words.say(`house.${key}`, { name: narrator.name(seat) }));
    }
    if (trap) told.push(words.say(TRAP_LEGENDS[trap]));
    if (side?.charge === id) told.push(words.say("legend.charge"));
  }
  const suspected = ownSide(board)?.couldBe ?? [];
  const exposed = board.phase === "playing" && suspected.includes(id) && suspected.length < house.rooms.size;
  const flooded = board.flooded.includes(id);
  if (exposed) told.push(words.say("house.exposed"));
  if (flooded) told.push(words.say("legend.flood"));
  told.push(words.say("house.doors", { rooms: narrator.rooms(narrator.card(id)?.move ?? []) }));
  mark(button, { exposed, flooded });
  setText(find(".description", button), told.join(". "));
}

/**
 * @param {Board} board
 * @param {Side} side
 * @param {string} id
 * @returns {"here" | "surely" | "maybe" | undefined}
 */
function presenceIn(board, { room, couldBe }, id) {
  if (room) return room === id ? "here" : undefined;
  if (board.turn === 0 || !couldBe?.includes(id)) return undefined;
  return couldBe.length === 1 ? "surely" : "maybe";
}

/**
 * @param {Side} side
 * @param {string} id
 * @returns {"here" | "surely" | "maybe" | undefined}
 */
function trapIn({ room, traps, trapsCouldBe, trapsMustBe }, id) {
  if (room) return traps.includes(id) ? "here" : undefined;
  if (trapsMustBe.includes(id)) return "surely";
  return trapsCouldBe.includes(id) ? "maybe" : undefined;
}

/**
 * @param {Table} table
 * @param {Record} record
 * @param {number} seat
 */
function drawPath({ board, replay, words }, record, seat) {
  const colour = colourOf(board, seat);
  const path = board.sides[seat]?.room ? pathOf(record, seat, replay?.at) : [];
  const stops = path.map(({ room }, place) => ({ room, number: words.digits(place + 1) })).slice(-MOST_STOPS);
  const rooms = stops.map(({ room }) => room);
  house.trace(colour, rooms);
  for (const [id, button] of house.rooms) {
    const numbers = stops.filter(({ room }) => room === id).map(({ number }) => number);
    setText(find(`.stops.${colour}`, button), numbers.join(words.say("list.comma")));
  }
}
