/** A shot, a blast, a flood or a fall: a flash in the house, a banner and a sound. */
import { eventsAt } from "../../game/replay.js";
import { find, mark } from "../dom.js";
import { play } from "../sounds.js";
import { house } from "./scene.js";

/** @import { EventJson } from "../../protocol.js" */
/** @import { State, Table } from "../../state.js" */
/** @import { Sound } from "../sounds.js" */

const MOMENT_MS = 1500;

/** @type {{[kindOrEffect: string]: Sound}} */
const SOUND_OF = { shoot: "shot", detonate: "blast", blast: "blast", flood: "water", fall: "fall" };

const scene = find(".scene");
const banner = find("#banner");
let ending = 0;

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawMoments(table, before) {
  const { game, replay } = table;
  const isNew = replay ? replay.at !== before.replay?.at : game.latest !== before.game?.latest;
  if (!isNew) return;
  const events = replay ? eventsAt(replay) : game.latest;
  const heard = events.findLast(({ kind, effect }) => kind === "answer" || effect === "echo")?.room;
  const attack = events.findLast((event) => event.hit) ?? events.findLast(soundOf);
  const sound = attack && soundOf(attack);
  for (const [id, room] of house.rooms) mark(room, { heard: id === heard });
  if (replay || sound) endMoment();
  if (attack && sound) beginMoment(table, attack, sound);
}

/** @param {EventJson} event A trapdoor is a moment only for whoever falls, unless there is water below. */
function soundOf({ kind, effect, hit }) {
  return effect === "trapdoor" && hit ? "water" : SOUND_OF[effect ?? kind];
}

/**
 * @param {Table} table
 * @param {EventJson} event
 * @param {Sound} sound
 */
function beginMoment({ narrator, board, words, sound: isAudible }, event, sound) {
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
  const room = house.rooms.get(struck ?? "");
  banner.textContent = text.replace("  ", "\n");
  if (sound === "shot" && event.from && struck) house.trace("tracer", [event.from, struck]);
  if (room) mark(room, { struck: sound });
  mark(banner, { low: room && room.offsetTop < house.offsetHeight / 2.6 });
  mark(scene, { moment: outcome });
  for (const animation of scene.getAnimations({ subtree: true })) animation.currentTime = 0;
  if (isAudible) play(sound);
  ending = setTimeout(endMoment, MOMENT_MS);
}

function endMoment() {
  clearTimeout(ending);
  mark(scene, { moment: false });
  house.trace("tracer", []);
  for (const room of house.rooms.values()) mark(room, { struck: false });
}
