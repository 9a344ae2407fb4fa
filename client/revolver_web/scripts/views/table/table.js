/** The screen of a game, live or replayed. */
import { asShown, asStaged, tableOf } from "../../state.js";
import { drawActions, drawAhead } from "./actions.js";
import { drawEnding } from "./ending.js";
import { drawHeadline, stopClock } from "./headline.js";
import { drawChat, drawJournal, drawMissed } from "./journal.js";
import "./keyboard.js";
import { drawMoments } from "./moments.js";
import { drawDeck, drawPlayers } from "./players.js";
import { drawPrompt } from "./prompt.js";
import { drawPuzzle } from "./puzzle.js";
import { drawReplay } from "./replay.js";
import { drawOffers, drawScene } from "./scene.js";
import { drawPins, drawStory } from "./story.js";

/** @import { State } from "../../state.js" */

const OF_THE_POSITION = [drawPlayers, drawScene, drawDeck, drawMoments, drawPins];
const OF_ANYTHING = [
  drawActions,
  drawAhead,
  drawJournal,
  drawMissed,
  drawChat,
  drawEnding,
  drawPrompt,
  drawPuzzle,
  drawStory,
  drawReplay,
];

/**
 * @param {State} state
 * @param {State} before
 */
export function drawTable(state, before) {
  const table = tableOf(state);
  if (!table) return stopClock();
  const staged = tableOf(asStaged(state)) ?? table;
  const stagedBefore = asShown(asStaged(before));
  const earlier = positionIn(stagedBefore);
  const hasMoved = positionIn(staged).some((part, place) => part !== earlier[place]);
  for (const draw of [...(hasMoved ? OF_THE_POSITION : []), drawOffers, drawHeadline])
    draw(staged, stagedBefore);
  for (const draw of OF_ANYTHING) draw(table, asShown(before));
}

/** @param {State} state All that the house, the players and the deck depend on. */
const positionIn = ({ words, replay, game }) => [words, replay, game?.view, game?.record, game?.away];
