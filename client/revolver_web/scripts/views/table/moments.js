/** What has just happened, shown in the house: a walk through a door, an attack, a fall or a near miss. */
import { characterOf, colourOf } from "../../game/board.js";
import { MOMENT_MS, storyOf, WALK_MS } from "../../game/film.js";
import { latestIn } from "../../game/replay.js";
import { find, findAs, mark, setSprite } from "../dom.js";
import { play } from "../sounds.js";
import { house } from "./scene.js";

/** @import { EventJson } from "../../protocol.js" */
/** @import { State, Table } from "../../state.js" */
/** @import { Sound } from "../sounds.js" */

/** @type {{[kindOrEffect: string]: Sound}} */
const SOUND_OF = { shoot: "shot", detonate: "blast", blast: "blast", flood: "water", fall: "fall" };

const isStill = matchMedia("(prefers-reduced-motion: reduce)");
const scene = find(".scene");
const banner = find("#banner");
let ending = 0;

addEventListener("pointerdown", endMoment); // a banner must not hide the rooms from someone who is choosing

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawMoments(table, before) {
  const { game, replay, film, liveNarrator, words } = table;
  const isNew = replay ? replay.at !== before.replay?.at : game.latest !== before.game?.latest;
  const events = latestIn(table) ?? [];
  const attack = events.findLast((event) => event.hit) ?? events.findLast(soundOf);
  const sound = isNew && attack && soundOf(attack);
  if (sound || replay !== before.replay || game.greeting !== before.game?.greeting) endMoment();
  for (const seat of [0, 1]) drawWalk(table, before, seat, isNew);
  drawTracer(table, sound || replay ? attack : undefined);
  if (attack && sound) showAttack(table, attack, sound);
  if (!isNew || !film || replay !== film) return;
  const nearMiss = storyOf(liveNarrator, film.record).find(
    (beat) => beat.step === film.at && !beat.attack?.hit,
  );
  if (nearMiss) show("near_miss", `${words.say("film.near_miss")}\n${nearMiss.text}`, nearMiss.room);
}

/** @param {EventJson} event A trapdoor is a moment only for whoever falls, unless there is water below. */
function soundOf({ kind, effect, hit }) {
  return effect === "trapdoor" && hit ? "water" : SOUND_OF[effect ?? kind];
}

/**
 * @param {Table} table
 * @param {State} before
 * @param {number} seat
 * @param {boolean} isNew
 */
function drawWalk({ game, board, replay }, before, seat, isNew) {
  const colour = colourOf(board, seat);
  const earlier = before.game?.greeting === game.greeting && before.game.view;
  const own = earlier && "you" in earlier && seat === board.viewer ? earlier.you : undefined;
  const from = (replay ? replay.record.steps[replay.at - 1]?.decks[seat] : own)?.room;
  const to = board.sides[seat]?.room;
  const route = from && to && from !== to ? house.route(from, to, colour) : undefined;
  house.trace(colour, route && replay ? [route] : []);
  if (route && isNew && !isStill.matches) house.walk(colour, route, WALK_MS);
}

/**
 * @param {Table} table
 * @param {EventJson} [attack] With none, the shot that ended the game stays in sight.
 */
function drawTracer({ game, board }, attack) {
  const last = board.phase === "over" ? game.record?.steps.at(-1)?.events : undefined;
  const { kind, seat = 0, from, room, hit } = attack ?? last?.find((event) => event.hit) ?? {};
  if (kind !== "shoot" || !from || !room) return house.trace("tracer");
  const target = house.spot(room, hit ? colourOf(board, 1 - seat) : undefined);
  house.trace("tracer", [[house.spot(from, colourOf(board, seat)), target]]);
}

/**
 * @param {Table} table
 * @param {EventJson} event
 * @param {Sound} sound
 */
function showAttack({ narrator, board, words, sound: isAudible }, event, sound) {
  const struck = narrator.struck(event);
  const victim = 1 - event.seat;
  const landed = victim === board.viewer ? "hurt" : "hit";
  const outcome = event.hit ? landed : "miss";
  const facts = {
    sound: words.say(`banner.${sound}`),
    name: narrator.name(victim),
    room: narrator.room(struck),
  };
  const fall = event.seat === board.viewer ? words.say("banner.fall") : narrator.story([event]);
  const text = sound === "fall" ? fall : words.say(`banner.${outcome}`, facts);
  setSprite(findAs(".striker", SVGSVGElement, banner), characterOf(board, event.seat));
  setSprite(findAs(".victim", SVGSVGElement, banner), characterOf(board, victim));
  mark(banner, { victim: event.hit && colourOf(board, victim) });
  show(sound === "fall" ? sound : outcome, text.replace("  ", "\n"), struck, sound);
  if (isAudible) play(sound);
}

/**
 * @param {string} moment
 * @param {string} text
 * @param {string | undefined} where
 * @param {Sound} [struck]
 */
function show(moment, text, where, struck) {
  const room = house.rooms.get(where ?? "");
  find("p", banner).textContent = text;
  if (room) mark(room, { struck: struck ?? moment });
  mark(banner, { low: where && house.spot(where).y < house.rows / 2 });
  mark(scene, { moment });
  for (const animation of scene.getAnimations({ subtree: true })) animation.currentTime = 0;
  clearTimeout(ending);
  ending = setTimeout(endMoment, MOMENT_MS + (struck ? 0 : WALK_MS));
}

function endMoment() {
  clearTimeout(ending);
  mark(scene, { moment: false });
  mark(banner, { victim: false });
  for (const room of house.rooms.values()) mark(room, { struck: false });
}
