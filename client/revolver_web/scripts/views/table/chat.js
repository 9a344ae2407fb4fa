/** The field for chat. A form's own submit waits for composed text, and works with a phone's keyboard. */
import { chat } from "../../commands/playing.js";
import { isAgainstProgram, seatedAt } from "../../game/game.js";
import { find, findAs, setText } from "../dom.js";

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
export function drawChat(table, before) {
  const { game, words, unsent } = table;
  form.hidden = !seatedAt(game) || isAgainstProgram(game);
  field.placeholder = words.say("journal.message");
  if (unsent && unsent !== before.unsent) field.value = `${unsent} ${field.value}`.trim();
  setText(find("#chat-note"), noteOn(table));
}

/** @param {Table} table What has become of the player's last words. */
function noteOn({ game, board, narrator, words, unsent, notice }) {
  const last = game.log.findLast((entry) => "said" in entry);
  const [absent] = game.away;
  if (game.outbox.length > 0) return words.say("journal.sending", { text: game.outbox.join(" / ") });
  if (unsent && notice) return notice;
  if (absent === undefined || last?.seat !== board.viewer) return "";
  return words.say("away.chat_waits", { name: narrator.name(absent) });
}
