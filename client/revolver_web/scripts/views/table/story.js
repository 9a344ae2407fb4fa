/** A finished game's story: the film's buttons, the list of hits and near misses, and their pins in the house. */
import { openReplay, playFilm, skipFilm } from "../../commands/replaying.js";
import { colourOf } from "../../game/board.js";
import { storyOf } from "../../game/film.js";
import { seatedAt } from "../../game/game.js";
import { turningPointsIn } from "../../game/review.js";
import { isFilmOn } from "../../state.js";
import { clone, find, make, mark, onPress, setSprite } from "../dom.js";
import { house } from "./scene.js";

/** @import { Beat } from "../../game/film.js" */
/** @import { Replay } from "../../game/replay.js" */
/** @import { State, Table } from "../../state.js" */

const [playButton, skipButton] = [find("#play-film"), find("#skip-film")];

onPress("#play-film", playFilm);
onPress("#skip-film", skipFilm);

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawStory(table, before) {
  const { game, liveNarrator, words } = table;
  const hadFocus = document.activeElement === playButton || document.activeElement === skipButton;
  skipButton.hidden = !isFilmOn(table);
  playButton.hidden = isFilmOn(table) || !game.record || game.view.turn === 0;
  if (hadFocus) (isFilmOn(table) ? skipButton : playButton).focus();
  if (game.record === before.game?.record && words === before.words) return;
  const story = game.record ? storyOf(liveNarrator, game.record) : [];
  for (const list of document.querySelectorAll(".story"))
    list.replaceChildren(...story.map((beat) => itemOf(table, beat)));
}

/**
 * @param {Table} table
 * @param {Beat} beat
 */
function itemOf(table, beat) {
  const item = make("li");
  const button = item.appendChild(make("button", beat.text));
  button.prepend(beatPin(table, beat, ""));
  button.addEventListener("click", () => showStep(beat.step));
  return item;
}

/** @param {number} step */
export function showStep(step) {
  openReplay(step);
  scrollTo(0, 0); // on a phone the house is above the lists
}

/** @param {Table} table The ending pins its story, and the review the player's turning points. */
export function drawPins(table) {
  const { board, replay, film } = table;
  const loser = board.ending === "hits" && board.winner !== null && colourOf(board, 1 - board.winner);
  mark(house, { fallen: loser });
  house.trace("better");
  for (const button of house.rooms.values()) find(".pins", button).replaceChildren();
  if (!replay) pinStory(table);
  else if (replay !== film) pinTurningPoints(table, replay);
}

/** @param {Table} table */
function pinStory(table) {
  const { game, narrator, words } = table;
  const story = game.record ? storyOf(narrator, game.record) : [];
  for (const beat of story) pinIn(beat.room, beatPin(table, beat, labelOf(words, beat, story)));
}

/**
 * @param {Table["words"]} words
 * @param {{room?: string | null, turn: number}} pin
 * @param {{room?: string | null}[]} pins A room with several has space only for their turns' numbers.
 */
function labelOf(words, { room, turn }, pins) {
  const isAlone = pins.filter((each) => each.room === room).length === 1;
  return isAlone ? words.say("headline.turn", { turn }) : words.digits(turn);
}

/**
 * @param {Table} table
 * @param {Replay} replay At a turning point, only that one is pinned, with what would have been better.
 */
function pinTurningPoints({ game, board, narrator, words }, { record, at }) {
  const player = seatedAt(game)?.seat ?? null;
  const points = turningPointsIn(narrator, record, player);
  const shown = points.find(({ step }) => step === at);
  const pinned = shown ? [shown] : points.filter(({ seat }) => seat === player);
  const all = shown ? [shown, shown.better] : pinned;
  for (const point of pinned) pinIn(point.room, pinOf("turning", "lamp", labelOf(words, point, all)));
  if (!shown) return;
  const { room, seat, better } = shown;
  pinIn(better.room, pinOf("better", "tick", words.say("playback.better")));
  if (room && better.room && better.isMove)
    house.trace("better", [house.route(room, better.room, colourOf(board, seat))]);
}

/**
 * @param {string | null | undefined} room
 * @param {HTMLElement} pin
 */
function pinIn(room, pin) {
  const button = house.rooms.get(room ?? "");
  if (button) find(".pins", button).append(pin);
}

/**
 * @param {Table} table
 * @param {Beat} beat
 * @param {string} text It follows the weapon, in its owner's colour, and a heart in the victim's, or a cross.
 */
function beatPin({ board }, { attack }, text) {
  if (!attack) return pinOf("near", "both", text);
  const weapon = attack.effect ?? (attack.kind === "blast" ? "charge" : attack.kind);
  const pin = pinOf(colourOf(board, attack.seat), weapon, text);
  const outcome = attack.hit
    ? pinOf(colourOf(board, 1 - attack.seat), "hit", "")
    : pinOf("near", "close", "");
  pin.firstElementChild?.after(outcome);
  return pin;
}

/**
 * @param {string} kind
 * @param {string} sprite
 * @param {string} text
 */
export function pinOf(kind, sprite, text) {
  const pin = clone("pin");
  pin.classList.add(kind);
  setSprite(pin, sprite);
  pin.append(text);
  return pin;
}
