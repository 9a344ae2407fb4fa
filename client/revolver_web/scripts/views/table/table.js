/** The screen of a game, live or replayed. */
import { asShown, tableOf } from "../../state.js";
import { drawActions } from "./actions.js";
import { drawAhead } from "./ahead.js";
import { drawChat } from "./chat.js";
import { drawDeck } from "./deck.js";
import { drawEnding } from "./ending.js";
import { drawHeadline, stopClock } from "./headline.js";
import { drawJournal } from "./journal.js";
import "./keyboard.js";
import { drawMissed } from "./missed.js";
import { drawMoments } from "./moments.js";
import { drawPlayers } from "./players.js";
import { drawPrompt } from "./prompt.js";
import { drawPuzzle } from "./puzzle.js";
import { drawReplay } from "./replay.js";
import { drawOffers, drawScene } from "./scene.js";

/** @import { State } from "../../state.js" */

const OF_THE_POSITION = [drawPlayers, drawScene, drawDeck, drawMoments];
const OF_ANYTHING = [
  drawHeadline,
  drawOffers,
  drawActions,
  drawAhead,
  drawJournal,
  drawMissed,
  drawChat,
  drawEnding,
  drawPrompt,
  drawPuzzle,
  drawReplay,
];

/**
 * @param {State} state
 * @param {State} before
 */
export function drawTable(state, before) {
  const table = tableOf(state);
  if (!table) return stopClock();
  const shown = asShown(before);
  const earlier = positionIn(shown);
  const hasMoved = positionIn(table).some((part, place) => part !== earlier[place]);
  for (const draw of [...(hasMoved ? OF_THE_POSITION : []), ...OF_ANYTHING]) draw(table, shown);
}

/** @param {State} state All that the house, the players and the deck depend on. */
const positionIn = ({ words, replay, game }) => [words, replay, game?.view, game?.record, game?.away];
