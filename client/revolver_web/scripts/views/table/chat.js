/** The field for chat. A form's own submit waits for composed text, and works with a phone's keyboard. */
import { chat } from "../../commands/playing.js";
import { isAgainstProgram, seatedAt } from "../../game/game.js";
import { find, findAs } from "../dom.js";

/** @import { State, Table } from "../../store.js" */

const form = find("#chat");
const field = findAs("input", HTMLInputElement, form);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (chat(field.value)) field.value = "";
});

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawChat({ game, words, unsent }, before) {
  form.hidden = !seatedAt(game) || isAgainstProgram(game);
  field.placeholder = words.say("journal.message");
  if (unsent && unsent !== before.unsent && !field.value) field.value = unsent;
}
