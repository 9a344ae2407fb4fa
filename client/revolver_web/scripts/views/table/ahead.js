/** The room to name if the opponent listens. It takes the place of the actions while the player waits. */
import { answerAhead } from "../../commands/playing.js";
import { ownSide } from "../../game/board.js";
import { offersAnswerAhead } from "../../game/game.js";
import { find, make, onPress, setText } from "../dom.js";

/** @import { Table } from "../../state.js" */

const panel = find("#ahead");
const rooms = find("#ahead-rooms");
const takeBack = find("#take-back-answer");

onPress("#take-back-answer", () => {
  answerAhead(null);
  find("button", rooms).focus();
});

/** @param {Table} table */
export function drawAhead({ game, board, narrator, words }) {
  const { answerAhead: chosen } = game;
  const wasHidden = panel.hidden;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !offersAnswerAhead(game);
  if (panel.hidden) return hadFocus ? find("#headline").focus() : undefined;
  const neighbours = narrator.card(ownSide(board)?.room)?.move ?? [];
  const facts = { name: narrator.name(1 - board.near), room: narrator.room(chosen) };
  const buttons = () => [...rooms.querySelectorAll("button")];
  if (String(buttons().map(({ value }) => value)) !== String(neighbours))
    rooms.replaceChildren(...neighbours.map(roomButton));
  for (const button of buttons()) {
    setText(button, narrator.room(button.value));
    button.setAttribute("aria-pressed", String(button.value === chosen));
  }
  setText(find("p", panel), words.say(chosen ? "ahead.chosen" : "ahead.offer", facts));
  takeBack.hidden = !chosen;
  if (wasHidden && document.activeElement?.closest("#actions, #prompt")) find("p", panel).focus();
}

/** @param {string} room */
function roomButton(room) {
  const button = make("button");
  button.setAttribute("value", room);
  button.addEventListener("click", () => answerAhead(room));
  return button;
}
