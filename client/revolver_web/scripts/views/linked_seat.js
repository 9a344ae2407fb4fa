/** Asks before a private link's seat is taken. */
import { answer, lookAt } from "../commands/linked_seat.js";
import { ask, onAnswer } from "./dialogs.js";
import { find, findAs, setText } from "./dom.js";

/** @import { State } from "../store.js" */

const dialog = findAs("#linked", HTMLDialogElement);

onAnswer(dialog, answer);

/**
 * @param {State} state
 * @param {State} before
 */
export function draw({ linked, isCutOff, words }, before) {
  if (!linked) return dialog.close();
  const { code, peek } = linked;
  if (!dialog.open && linked !== before.linked) ask(dialog);
  if (!peek && linked !== before.linked) void lookAt(linked);
  const keys = peek
    ? [peek.opponent ? "linked.against" : "linked.waiting", "linked.moves"]
    : [isCutOff ? "trouble.unreachable" : "home.connecting"];
  setText(
    find("p", dialog),
    keys.map((key) => words.say(key, { code, name: peek?.opponent ?? "" })).join(" "),
  );
  findAs(".primary", HTMLButtonElement, dialog).disabled = !peek;
}
