/** The field for chat. A form's own submit waits for composed text, and works with a phone's keyboard. */
import { holdsBackMove, sendChat, toggleMute, typeChat } from "../../commands/playing.js";
import { showJournal } from "../../commands/settings.js";
import { isAgainstProgram, seatedAt } from "../../game/game.js";
import { beforeReload } from "../../storage/address_bar.js";
import { find, findAs, onPress, setText } from "../dom.js";

/** @import { State, Table } from "../../state.js" */

const form = find("#chat");
const field = findAs("input", HTMLInputElement, form);

onPress("#mute", toggleMute);
field.addEventListener("input", () => typeChat(field.value));
field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && holdsBackMove()) event.preventDefault();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.isComposing) return;
  showJournal(false);
  find("#headline").focus();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  sendChat();
});

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawChat(table, before) {
  const { game, words } = table;
  form.hidden = !seatedAt(game) || isAgainstProgram(game) || Boolean(table.puzzle);
  find("#mute").hidden = form.hidden;
  setText(find("#mute"), words.say(game.isMuted ? "mute.undo" : "mute.name"));
  field.placeholder = words.say("journal.message");
  if (field.value !== game.draft) field.value = game.draft;
  if (!before.game && beforeReload()?.isChatting) field.focus(); // or the next letters would be the game's keys
  setText(find("#chat-note"), table.chatNotice || noteOn(table));
}

/** @param {Table} table What has become of the player's last words. */
function noteOn({ game, board, narrator, words }) {
  const last = game.log.findLast((entry) => "said" in entry);
  const [absent] = game.away;
  if (game.outbox.length > 0) return words.say("journal.sending", { text: game.outbox.join(" / ") });
  if (game.isMuted) return words.say("mute.on", { name: narrator.name(1 - board.near) });
  if (absent === undefined || last?.seat !== board.viewer) return "";
  return words.say("away.chat_waits", { name: narrator.name(absent) });
}
