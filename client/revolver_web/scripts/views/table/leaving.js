/** The ways out of a game that cost nothing: calling it off, withdrawing its table, and moving to another device. */
import { callOff } from "../../commands/playing.js";
import { canCallOff, canClaimWin, isMyMove, seatedAt } from "../../game/game.js";
import { find, findAs, onPress, setText } from "../dom.js";

/** @import { State, Table } from "../../state.js" */

const question = findAs("#calling-off", HTMLDialogElement);

onPress("#call-off", callOff);

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawLeaving({ game, words, choice, puzzle, connection }, before) {
  const isAllowed = canCallOff(game) && !puzzle;
  const isWaiting = game.view.phase === "waiting";
  const isStoodUp = game.away.length > 0 && !isMyMove(game) && connection === "open";
  if (!isAllowed || isWaiting !== (before.game?.view.phase === "waiting")) question.close();
  setText(find("h2", question), words.say(isWaiting ? "withdraw.confirm" : "call_off.confirm"));
  find("#offer-call-off").hidden = !isAllowed;
  find("#stood-up").hidden = !isAllowed || !isStoodUp || choice !== null || canClaimWin(game);
  find("#menu .move-away").hidden = !seatedAt(game)?.token || Boolean(seatedAt(game)?.lesson);
}
