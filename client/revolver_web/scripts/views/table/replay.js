/** The replay's controls, and the review. */
import {
  closeReplay,
  goTo,
  openReplay,
  saveReplay,
  seeAs,
  showPuzzle,
  stepBy,
} from "../../commands/replaying.js";
import { seatedAt } from "../../game/game.js";
import { turningPointsOf } from "../../game/puzzle.js";
import { eventsAt } from "../../game/replay.js";
import { caveatsOn, verdictsOn } from "../../game/review.js";
import { find, findAs, make, onPress, setText } from "../dom.js";
import { drawGraph } from "./graph.js";

/** @import { Record } from "../../protocol.js" */
/** @import { Verdict } from "../../game/review.js" */
/** @import { State, Table } from "../../state.js" */

const opener = findAs("#open-replay", HTMLButtonElement);
const slider = findAs("#step", HTMLInputElement);
const viewers = find("#viewers");
const moments = find("#moments");
const firstPuzzle = find("#first-puzzle");
const theirMoments = find("#their-moments");

onPress("#open-replay", openReplay);
onPress("#step-back", () => stepBy(-1));
onPress("#step-on", () => stepBy(1));
onPress("#save-replay", saveReplay);
onPress("#close-replay", closeReplay);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
viewers.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) seeAs(target.value ? Number(target.value) : null);
});

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawReplay(table, before) {
  const { game, replay, board, narrator, words } = table;
  opener.disabled = !game.record;
  if (!replay && before.replay && !table.puzzle) opener.focus();
  if (!replay) return;
  const { record, at, viewer } = replay;
  const outcome = board.phase === "over" ? narrator.outcome() : "";
  slider.max = String(record.steps.length - 1);
  slider.value = String(at);
  slider.setAttribute(
    "aria-valuetext",
    words.say("playback.position", { step: at + 1, steps: record.steps.length }),
  );
  findAs(`[value="${viewer ?? ""}"]`, HTMLInputElement, viewers).checked = true;
  for (const seat of [0, 1]) setText(find(`[value="${seat}"] + span`, viewers), narrator.name(seat));
  setText(find("#step-story"), `${narrator.story(eventsAt(replay))} ${outcome}`);
  drawGraph(table, replay);
  if (!before.replay || words !== before.words) drawReview(table, record);
  for (const button of document.querySelectorAll("#review .moment")) {
    button.setAttribute("aria-current", String(button.getAttribute("value") === String(at)));
  }
  if (!before.replay) find("#step-on").focus({ preventScroll: true });
}

/**
 * @param {Table} table
 * @param {Record} record
 */
function drawReview(table, record) {
  const { game, narrator, words } = table;
  const verdicts = verdictsOn(narrator, record, seatedAt(game)?.seat ?? null);
  const told = verdicts.filter(({ isOnRequest }) => !isOnRequest).map((each) => itemOf(table, each));
  const onRequest = verdicts.filter(({ isOnRequest }) => isOnRequest).map((each) => itemOf(table, each));
  const notes = [...(told.length > 0 ? [] : [words.say("review.nothing")]), ...caveatsOn(narrator, record)];
  moments.replaceChildren(...told, ...notes.map((text) => make("li", text)));
  find("ol", theirMoments).replaceChildren(...onRequest);
  theirMoments.hidden = onRequest.length === 0;
  theirMoments.removeAttribute("open");
  const [first] = turningPointsOf(game);
  firstPuzzle.hidden = !first;
  firstPuzzle.onclick = () => showPuzzle(first?.step ?? null);
}

/**
 * @param {Table} table
 * @param {Verdict} verdict
 */
function itemOf({ game, words }, { step, text, isOwn }) {
  const item = make("li", "", isOwn ? "turning-point" : "");
  /**
   * @param {HTMLElement} button
   * @param {(step: number) => void} command
   */
  const offer = (button, command) => {
    item.appendChild(button).setAttribute("value", String(step));
    button.addEventListener("click", () => {
      command(step);
      scrollTo(0, 0); // on a phone the house is above the list
    });
  };
  offer(make("button", text, "moment"), goTo);
  if (isOwn && turningPointsOf(game).some((point) => point.step === step))
    offer(make("button", words.say("puzzle.name"), "try-again"), showPuzzle);
  return item;
}
