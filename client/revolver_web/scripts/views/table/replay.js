/** The replay's controls, its graph of the chances, and the review. */
import { closeReplay, goTo, saveReplay, seeAs, showPuzzle, stepBy } from "../../commands/replaying.js";
import { colourOf } from "../../game/board.js";
import { seatedAt } from "../../game/game.js";
import { latestIn } from "../../game/replay.js";
import { caveatsOn, chancesOf, turningPointsIn, turningPointsOf } from "../../game/review.js";
import { find, findAs, make, mark, onPress, setText } from "../dom.js";
import { pinOf, showStep } from "./story.js";

/** @import { Replay } from "../../game/replay.js" */
/** @import { TurningPoint } from "../../game/review.js" */
/** @import { State, Table } from "../../state.js" */

const opener = findAs("#open-replay", HTMLButtonElement);
const slider = findAs("#step", HTMLInputElement);
const graph = findAs("#graph svg", SVGSVGElement);
const viewers = find("#viewers");
const card = find("#turning-point");
const tryAgain = find("#try-again");
const theirMoments = find("#their-moments");

onPress("#open-replay", () => showStep(0));
onPress("#step-back", () => stepBy(-1));
onPress("#step-on", () => stepBy(1));
onPress("#save-replay", saveReplay);
onPress("#close-replay", closeReplay);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
// The slider lies unseen over the graph. On an iPhone it would not move to a tap.
slider.addEventListener("pointerdown", ({ offsetX }) =>
  goTo(Math.round((offsetX / slider.offsetWidth) * Number(slider.max))),
);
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
  const player = seatedAt(game)?.seat ?? null;
  const points = turningPointsIn(narrator, record, player);
  const own = points.filter(({ seat }) => player === null || seat === player);
  slider.max = String(record.steps.length - 1);
  slider.value = String(at);
  slider.setAttribute(
    "aria-valuetext",
    words.say("playback.position", { step: at + 1, steps: record.steps.length }),
  );
  findAs(`[value="${viewer ?? ""}"]`, HTMLInputElement, viewers).checked = true;
  for (const seat of [0, 1]) setText(find(`[value="${seat}"] + span`, viewers), narrator.name(seat));
  setText(find("#step-story"), `${narrator.story(latestIn(table) ?? [])} ${outcome}`);
  drawGraph(table, replay, own);
  if (!before.replay || words !== before.words) {
    const theirs = points.filter((point) => !own.includes(point));
    find("#moments").replaceChildren(...own.map((point) => buttonFor(table, point)));
    find("div", theirMoments).replaceChildren(...theirs.map((point) => buttonFor(table, point)));
    theirMoments.hidden = theirs.length === 0;
    theirMoments.removeAttribute("open");
  }
  const shown = points.find(({ step }) => step === at);
  const isReviewed = record.analysis && player !== null;
  const advice = own.length > 0 ? "playback.pick" : isReviewed && "playback.none";
  const notes = [advice && !shown ? words.say(advice) : "", ...caveatsOn(narrator, record)];
  setText(find("#review-note"), notes.join(" ").trim());
  drawTurningPoint(table, shown);
  if (!before.replay) find("#step-on").focus({ preventScroll: true });
}

/**
 * @param {Table} table
 * @param {TurningPoint} point
 */
function buttonFor({ words }, { step, turn }) {
  const button = make("button", "", "moment");
  button.append(pinOf("turning", "lamp", words.say("headline.turn", { turn })));
  button.setAttribute("value", String(step));
  button.addEventListener("click", () => showStep(step));
  return button;
}

/**
 * @param {Table} table
 * @param {TurningPoint | undefined} point
 */
function drawTurningPoint({ game, words }, point) {
  const puzzles = turningPointsOf(game).map(({ step }) => step);
  const puzzle = puzzles.find((step) => step === point?.step) ?? puzzles[0];
  tryAgain.hidden = puzzle === undefined;
  tryAgain.onclick = () => showPuzzle(puzzle ?? null);
  card.hidden = !point;
  mark(find("#transport"), { turning: Boolean(point) });
  for (const button of document.querySelectorAll(".moment"))
    button.setAttribute("aria-current", String(button.getAttribute("value") === String(point?.step)));
  if (!point) return;
  for (const [name, { text, why, chance }] of Object.entries({
    played: point.played,
    better: point.better,
  })) {
    const row = find(`.${name}`, card);
    row.style.setProperty("--chance", `${chance}%`);
    setText(find("b", row), words.say("playback.percent", { chance }));
    setText(find("span", row), text);
    setText(find("small", row), why);
  }
}

/**
 * @param {Table} table
 * @param {Replay} replay
 * @param {TurningPoint[]} points
 */
function drawGraph({ board, narrator, words }, { record, at }, points) {
  const { steps, analysis } = record;
  const hits = steps.flatMap(({ events }, step) => (events.some(({ hit }) => hit) ? [`M${step} 0V100`] : []));
  find("#chances").hidden = (analysis?.chances.length ?? 0) < 2;
  graph.setAttribute("viewBox", `0 0 ${Math.max(1, steps.length - 1)} 100`);
  trace("even", `M0 50H${steps.length - 1}`);
  trace("hits", hits.join(""));
  trace("turning", points.map(({ step, played }) => `M${step} ${100 - played.chance}v.1`).join(""));
  trace("cursor", `M${at} 0V100`);
  for (const seat of [0, 1]) {
    const colour = colourOf(board, seat);
    const chances = chancesOf(record, seat);
    const [, now = 0] = chances.findLast(([step]) => step <= at) ?? chances[0] ?? [];
    const line = chances.map(([step, chance]) => `${step} ${100 - chance}`);
    trace(colour, line.length > 0 ? `M${line.join("L")}` : "");
    setText(
      find(`#chances .${colour}`),
      words.say("playback.chance", { name: narrator.name(seat), chance: now }),
    );
  }
}

/**
 * @param {string} line
 * @param {string} path
 */
function trace(line, path) {
  findAs(`.${line}`, SVGPathElement, graph).setAttribute("d", path);
}
