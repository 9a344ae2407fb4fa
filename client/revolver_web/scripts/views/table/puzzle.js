/** A turning point that is tried again, and how the player's choice rates. */
import { cancel } from "../../commands/playing.js";
import { showBest, showPuzzle } from "../../commands/replaying.js";
import { ratingOf, turningPointsOf } from "../../game/review.js";
import { state } from "../../state.js";
import { find, mark, onPress, setText } from "../dom.js";

/** @import { Puzzle } from "../../game/review.js" */
/** @import { State, Table } from "../../state.js" */

const panel = find("#rating");
const next = find("#next-puzzle");

onPress("#choose-again", cancel);
onPress("#show-best", showBest);
onPress(".close-puzzle", () => showPuzzle(null));

/**
 * @param {Table} table
 * @param {State & {puzzle?: Puzzle}} before
 */
export function drawPuzzle({ puzzle, choice, narrator }, before) {
  const wasHidden = panel.hidden;
  const option = choice === puzzle?.tried?.action && puzzle.tried;
  panel.hidden = !option;
  if (!puzzle) return;
  if (!option && (!wasHidden || puzzle.game !== before.game)) find("#headline").focus();
  if (!option) return;
  const { rating, title, text } = ratingOf(narrator, puzzle, option);
  const following = stepsToTry().find((step) => step > puzzle.step);
  mark(panel, { rating });
  setText(find("b", panel), title);
  setText(find("span", panel), text);
  find("#show-best").hidden = rating === "best";
  find(".close-puzzle", panel).hidden = following !== undefined;
  next.hidden = following === undefined;
  next.onclick = () => showPuzzle(following ?? null);
  if (puzzle !== before.puzzle) find("p", panel).focus();
}

/**
 * @param {Table} table
 * @param {Puzzle} puzzle
 */
export function headingOf({ board, words }, { step }) {
  const steps = stepsToTry();
  return words.say("puzzle.heading", {
    number: steps.indexOf(step) + 1,
    count: steps.length,
    turn: board.turn,
  });
}

const stepsToTry = () => (state.game ? turningPointsOf(state.game) : []).map(({ step }) => step);
