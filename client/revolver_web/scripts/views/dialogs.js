/** The menu, and the questions that the page must ask. */
import { act } from "../commands/playing.js";
import { chooseSound } from "../commands/settings.js";
import { followAddressBar, givePassword, leave } from "../commands/tables.js";
import { allows, seatedAt } from "../game/game.js";
import { find, findAs, onPress, setText } from "./dom.js";

/** @import { State } from "../store.js" */

const password = findAs("#password", HTMLDialogElement);
const passwordField = findAs("input", HTMLInputElement, password);
const takenOver = findAs("#taken-over", HTMLDialogElement);
const sound = findAs("#sound", HTMLInputElement);

for (const opener of document.querySelectorAll("[data-opens]")) {
  const dialog = findAs(`#${opener.getAttribute("data-opens")}`, HTMLDialogElement);
  opener.addEventListener("click", () => dialog.showModal());
}
for (const closer of document.querySelectorAll("[data-closes]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
onAnswer(password, (isGiven) => givePassword(isGiven ? passwordField.value : null));
onAnswer(takenOver, (isWanted) => (isWanted ? followAddressBar() : leave()));
onPress("#resign", () => act({ kind: "resign" }));
sound.addEventListener("change", () => chooseSound(sound.checked));

/**
 * @param {State} state
 * @param {State} before
 */
export function drawDialogs(state, before) {
  const { game, words } = state;
  const canResign = game !== null && allows(game, { kind: "resign" });
  if (game?.greeting !== before.game?.greeting) findAs("#resigning", HTMLDialogElement).close();
  if (state.password && !before.password) ask(password);
  if (state.connection === "taken_over" && before.connection !== "taken_over") ask(takenOver);
  if (state.password) setText(find("p", password), words.say(`password.${state.password}`));
  sound.checked = state.sound;
  find("#offer-resign").hidden = !canResign;
  setText(
    find("#menu-note"),
    canResign && !seatedAt(game)?.lesson ? words.say("menu.kept", { code: game.greeting.code }) : "",
  );
}

/** @param {HTMLDialogElement} dialog */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.querySelector("form")?.reset();
  dialog.showModal();
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {(isYes: boolean) => void} command Closing it in any other way is a no.
 */
export function onAnswer(dialog, command) {
  dialog.addEventListener("close", () => command(dialog.returnValue === "yes"));
}
