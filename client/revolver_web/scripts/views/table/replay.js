/** The replay's controls, and the review. */
import { closeReplay, goTo, openReplay, saveReplay, seeAs, stepBy } from "../../commands/replaying.js";
import { eventsAt } from "../../game/replay.js";
import { caveatsOn, verdictsOn } from "../../game/review.js";
import { subscribe, tableOf } from "../../store.js";
import { find, findAs, make, onPress, setText } from "../dom.js";
import { drawGraph } from "./graph.js";

/** @import { Record } from "../../protocol.js" */
/** @import { Narrator } from "../../game/narration.js" */
/** @import { State, Table } from "../../store.js" */

const opener = findAs("#open-replay", HTMLButtonElement);
const slider = findAs("#step", HTMLInputElement);
const viewers = find("#viewers");
const moments = find("#moments");

onPress("#open-replay", openReplay);
onPress("#step-back", () => stepBy(-1));
onPress("#step-on", () => stepBy(1));
onPress("#save-replay", saveReplay);
onPress("#close-replay", closeReplay);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
viewers.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) seeAs(target.value ? Number(target.value) : null);
});
subscribe((state, before) => {
  const table = state.replay && tableOf(state);
  opener.disabled = !state.game?.record;
  if (table) drawReplay(table, before);
  else if (before.replay) opener.focus();
});

/**
 * @param {Table} table
 * @param {State} before
 */
function drawReplay(table, before) {
  const { replay, board, narrator, words } = table;
  if (!replay) return;
  const { record, at, viewer } = replay;
  const outcome = board.phase === "over" ? narrator.outcome() : "";
  slider.max = String(record.steps.length - 1);
  slider.value = String(at);
  slider.setAttribute(
    "aria-valuetext",
    words.say("replay.position", { step: at + 1, steps: record.steps.length }),
  );
  findAs(`[value="${viewer ?? ""}"]`, HTMLInputElement, viewers).checked = true;
  for (const seat of [0, 1]) setText(find(`[value="${seat}"] + span`, viewers), narrator.name(seat));
  setText(find("#step-story"), `${narrator.story(eventsAt(replay))} ${outcome}`);
  drawGraph(table, replay);
  if (!before.replay || words !== before.words) moments.replaceChildren(...reviewOf(narrator, record));
  for (const button of moments.querySelectorAll("button")) {
    button.setAttribute("aria-current", String(button.value === String(at)));
  }
  if (!before.replay) find("#step-on").focus({ preventScroll: true });
}

/**
 * @param {Narrator} narrator
 * @param {Record} record
 */
function reviewOf(narrator, record) {
  const verdicts = verdictsOn(narrator, record).map(({ step, text }) => {
    const item = make("li");
    const button = item.appendChild(make("button", text));
    button.setAttribute("value", String(step));
    button.addEventListener("click", () => {
      goTo(step);
      scrollTo(0, 0); // on a phone the house is above the list
    });
    return item;
  });
  const nothing = verdicts.length > 0 ? [] : [narrator.words.say("review.nothing")];
  return [...verdicts, ...[...nothing, ...caveatsOn(narrator, record)].map((text) => make("li", text))];
}
