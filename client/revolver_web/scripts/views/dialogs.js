/** The menu, and the questions that the page must ask. */
import { act, askForHint, callOff } from "../commands/playing.js";
import { answerQuestion, chooseSound } from "../commands/settings.js";
import { answerAboutLink, followAddressBar, givePassword, leave, signIn } from "../commands/tables.js";
import { allows, canCallOff, hasDeadline, isMyMove, isTimed, seatedAt } from "../game/game.js";
import { find, findAs, make, onPress, setText } from "./dom.js";
import { troubleIn } from "./page.js";

/** @import { State } from "../state.js" */

const password = findAs("#password", HTMLDialogElement);
const passwordField = findAs("input", HTMLInputElement, password);
const takenOver = findAs("#taken-over", HTMLDialogElement);
const linkedSeat = findAs("#linked", HTMLDialogElement);
const signingIn = findAs("#signing-in", HTMLDialogElement);
const callingOff = findAs("#calling-off", HTMLDialogElement);
const question = findAs("#question", HTMLDialogElement);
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
onAnswer(linkedSeat, answerAboutLink);
question.addEventListener("close", () => answerQuestion(question.returnValue));
onPress("#call-off", callOff);
onPress("#sign-in", signIn);
onPress("#take-hint", askForHint);
onPress("#resign", () => act({ kind: "resign" }));
sound.addEventListener("change", () => chooseSound(sound.checked));

/**
 * @param {State} state
 * @param {State} before
 */
export function drawDialogs(state, before) {
  const { game, words } = state;
  if (game?.greeting !== before.game?.greeting || game?.view.phase === "over")
    findAs("#resigning", HTMLDialogElement).close();
  if (!game || !isMyMove(game)) findAs("#hinting", HTMLDialogElement).close();
  if (state.trouble !== "sign_in") signingIn.close();
  else if (before.trouble !== "sign_in") ask(signingIn);
  if (state.password && !before.password) ask(password);
  if (state.connection === "taken_over" && before.connection !== "taken_over") ask(takenOver);
  if (state.password) setText(find("p", password), words.say(`password.${state.password}`));
  drawMenu(state, before);
  drawLinkedSeat(state, before);
  if (state.question !== before.question) drawQuestion(state);
}

/**
 * @param {State} state
 * @param {State} before
 */
function drawMenu(state, before) {
  const { game, words } = state;
  const seated = game && seatedAt(game);
  const canResign = game !== null && allows(game, { kind: "resign" });
  const mayCallOff = game !== null && canCallOff(game);
  const isWaiting = game?.view.phase === "waiting";
  if (!game) findAs("#menu", HTMLDialogElement).close();
  if (!mayCallOff || isWaiting !== (before.game?.view.phase === "waiting")) callingOff.close();
  setText(find("h2", callingOff), words.say(isWaiting ? "withdraw.confirm" : "call_off.confirm"));
  sound.checked = state.sound;
  find("#offer-resign").hidden = !canResign;
  find("#offer-call-off").hidden = !mayCallOff;
  find("#menu .move-away").hidden = !seated?.token || Boolean(seated.lesson);
  setText(find("#menu-note"), canResign ? onLeaving(state) : "");
}

/** @param {State} state */
function drawQuestion({ question: asked, words }) {
  if (!asked) return;
  const { text, answers, facts } = asked;
  const buttons = answers.map((value, place) =>
    Object.assign(make("button", words.say(value, facts), place ? "" : "primary"), { value }),
  );
  find("#question-text").replaceChildren(...text.map((key) => make("p", words.say(key, facts))));
  find("form", question).replaceChildren(...buttons);
  ask(question);
}

/** @param {State} state What becomes of an unfinished game, if the player leaves it. */
function onLeaving({ game, words, storageTrouble }) {
  if (!game || seatedAt(game)?.lesson) return "";
  const { code } = game.greeting;
  if (storageTrouble === "unsaved") return words.say("trouble.unsaved");
  if (hasDeadline(game)) return words.say("options.leave_days", { code });
  return words.say(isTimed(game) ? "options.leave_timed" : "options.leave_untimed", { code });
}

/**
 * Asks before a private link's seat is taken.
 * @param {State} state
 * @param {State} before
 */
function drawLinkedSeat(state, before) {
  const { linked, words } = state;
  if (!linked) return linkedSeat.close();
  const { code, found } = linked;
  if (!linkedSeat.open && linked !== before.linked) ask(linkedSeat);
  const whose = words.say(found?.opponent ? "linked.against" : "linked.waiting", {
    code,
    name: found?.opponent ?? "",
  });
  const text = found
    ? `${whose} ${words.say("linked.moves")}`
    : troubleIn(state) || words.say("home.connecting");
  setText(find("p", linkedSeat), text);
  findAs(".primary", HTMLButtonElement, linkedSeat).disabled = !found;
}

/** @param {HTMLDialogElement} dialog */
function ask(dialog) {
  dialog.returnValue = "";
  dialog.querySelector("form")?.reset();
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {(isYes: boolean) => void} command Closing it in any other way is a no.
 */
function onAnswer(dialog, command) {
  dialog.addEventListener("close", () => command(dialog.returnValue === "yes"));
}
