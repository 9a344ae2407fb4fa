/** Who and what is in each room of the house, and which rooms are on offer. */
import { chooseRoom } from "../../commands/playing.js";
import { colourOf, ownSide } from "../../game/board.js";
import { owedIn, roomsFor, suggestedIn } from "../../game/game.js";
import { latestIn } from "../../game/replay.js";
import { find, findAs, mark, setSprite, setText } from "../dom.js";
import { HouseMap } from "./house_map.js";

/** @import { Board, Side } from "../../game/board.js" */
/** @import { State, Table } from "../../state.js" */

const MOST_SHADOWS = 4; // more open rooms than this are only a haze
const GOES_THERE = ["start", "move", "retreat"];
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
  const { game, board, narrator, words } = table;
  const isNew = game.greeting !== before.game?.greeting || words !== before.words;
  if (isNew) house.build(game.greeting.house, narrator);
  for (const [id, button] of house.rooms) drawRoom(button, table, id);
  for (const [seat, side] of board.sides.entries()) {
    const open = side.couldBe?.length ?? 0;
    mark(house, { [`${colourOf(board, seat)}-shadows`]: open <= MOST_SHADOWS && open });
  }
}

/** @param {Table} table */
export function drawOffers(table) {
  const { game, board, choice, puzzle } = table;
  const kind = choice?.kind ?? owedIn(game);
  const chosen = choice?.room;
  const isRated = choice === puzzle?.tried?.action;
  const offered = roomsFor(game, kind).filter((room) => !isRated || room === chosen);
  const advice = suggestedIn(game);
  const suggested = !chosen && advice?.kind === (kind ?? "move") && advice.room; // once a press there would play it
  const touched = touchedIn(table);
  const heard = touched || offered.length > 0 ? undefined : heardIn(table);
  const lit = heard?.rooms ?? (touched || isRated ? [] : offered);
  for (const [id, button] of house.rooms) {
    mark(button, {
      offered: offered.includes(id) && kind,
      passed: lit.length > 0 && !lit.includes(id),
      chosen: id === chosen,
      suggested: id === suggested,
      heard: id === heard?.named && (heard.rooms.length > 1 ? "named" : "found"),
    });
  }
  drawReach(table, touched);
  const here = touched ?? heard?.named ?? (board.phase === "over" ? null : ownSide(board)?.room);
  for (const { rooms, element } of house.doors) mark(element, { lit: rooms.includes(here ?? "") });
}

/** @param {Table} table The room that the player is looking at, or has chosen to go to. */
export const touchedIn = ({ examined, choice }) =>
  examined ?? (choice && GOES_THERE.includes(choice.kind) ? choice.room : null) ?? undefined;

/** @param {Table} table The room that was just named or found, and with it those where that leaves the player. */
function heardIn(table) {
  const { kind, effect, room } = latestIn(table)?.at(-1) ?? {}; // whatever follows may have moved them
  const card = kind === "answer" || effect === "echo" ? table.narrator.card(room) : undefined;
  return card && { named: card.id, rooms: [card.id, ...(effect ? [] : card.move)] };
}

/**
 * A room's firing lines, and where its effect acts.
 * @param {Table} table
 * @param {string | undefined} touched
 */
function drawReach({ narrator, examined }, touched) {
  const { shoot = [], effect } = narrator.card(touched) ?? {};
  const { room, into, floor } = (effect && narrator.mansion.effects?.[effect]) || {};
  for (const [id, button] of house.rooms) {
    const affected = id === room || id === into || narrator.card(id)?.floor === floor;
    mark(button, { examined: id === examined, target: shoot.includes(id), affected });
    if (affected && effect) setSprite(findAs(".affected", SVGSVGElement, button), effect);
  }
  const lines = shoot.map((target) => [house.spot(touched ?? target), house.spot(target)]);
  house.trace("sights", lines);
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
  if (flooded) told.push(words.say("house.flooded"));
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
