/** The screen of a game, live or replayed. */
import { tableOf } from "../../store.js";
import { drawActions } from "./actions.js";
import { drawChat } from "./chat.js";
import { drawDeck } from "./deck.js";
import { drawEnding } from "./ending.js";
import { drawHeadline } from "./headline.js";
import { drawJournal } from "./journal.js";
import "./keyboard.js";
import { drawLeaving } from "./leaving.js";
import { drawMissed } from "./missed.js";
import { drawMoments } from "./moments.js";
import { drawPlayers } from "./players.js";
import { drawPrompt } from "./prompt.js";
import { drawOffers, drawScene } from "./scene.js";

/** @import { State } from "../../store.js" */

const UNDER_WAY = 3; // the turn

const OF_THE_POSITION = [drawPlayers, drawScene, drawDeck, drawMoments];
const OF_ANYTHING = [
  drawHeadline,
  drawOffers,
  drawActions,
  drawJournal,
  drawMissed,
  drawChat,
  drawLeaving,
  drawEnding,
  drawPrompt,
];

/** The first move does not wait for it. Nor is it left to the end, when a host may take their server away. */
const fetchReplayView = () => import("./replay.js").catch(() => null);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawTable(state, before) {
  const table = tableOf(state);
  if (!table) return;
  const earlier = positionIn(before);
  const hasMoved = positionIn(state).some((part, place) => part !== earlier[place]);
  const { turn, phase } = table.game.view;
  if (hasMoved && (turn >= UNDER_WAY || phase === "over")) void fetchReplayView();
  for (const draw of [...(hasMoved ? OF_THE_POSITION : []), ...OF_ANYTHING]) draw(table, before);
}

/** @param {State} state All that the house, the players and the deck depend on. */
const positionIn = ({ words, replay, game }) => [words, replay, game?.view, game?.record, game?.away];
