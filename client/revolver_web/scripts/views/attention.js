/** Shows and sounds that it is the player's move, from another tab too. */
import { isMyMove } from "../game/game.js";
import { preferences } from "../kept/preferences.js";
import { findAs } from "./dom.js";
import { allowSounds, play } from "./sounds.js";

/** @import { State } from "../store.js" */

const icon = findAs("link[rel=icon]", HTMLLinkElement);

addEventListener("click", () => preferences().sound && allowSounds());

/**
 * @param {State} state
 * @param {State} before
 */
export function drawAttention(state, before) {
  const { words } = state;
  const isAwaited = state.game ? awaitsPlayer(state) : state.awaited > 0;
  const name = words.say("page.title");
  const title = isAwaited ? `● ${words.say("headline.your_move")} — ${name}` : name;
  if (document.title === title) return;
  document.title = title;
  icon.href = (isAwaited ? icon.dataset.urgent : icon.dataset.calm) ?? "";
  if (awaitsPlayer(state) && !awaitsPlayer(before) && state.sound) play("call");
}

/** @param {State} state */
const awaitsPlayer = ({ game, connection }) => game !== null && connection !== "taken_over" && isMyMove(game);
