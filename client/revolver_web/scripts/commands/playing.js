/**
 * What a seated player does. Every action takes two presses, so that no stray tap spends a turn:
 * an action and then its room, or else an action or a room and then Confirm.
 */
import { allows, legalIn, numberIn, owedIn, roomsFor } from "../game/game.js";
import { caughtUp } from "../game/missed.js";
import { live } from "../live.js";
import { change, state, tableOf } from "../store.js";

/** @import { ActionJson, Request } from "../protocol.js" */

/** @param {ActionJson["kind"]} kind */
export function chooseAction(kind) {
  const isOpen = state.game && legalIn(state.game).some((action) => action.kind === kind);
  change({ choice: isOpen ? { kind } : null, notice: "" });
  if (!isOpen) ask({ type: "why_not", action: { kind } });
}

/** @param {string} room With no action chosen, it is a move there, or else a look at its card. */
export function chooseRoom(room) {
  const table = tableOf(state);
  if (!table) return;
  const { game, choice, narrator } = table;
  const owed = owedIn(game);
  const action = { kind: owed ?? "move", room };
  const card = narrator.card(room);
  if (choice && !choice.room && roomsFor(game, choice.kind).length > 0) act({ ...choice, room });
  else if (allows(game, action)) change({ choice: action, notice: "" });
  else if (owed) ask({ type: "why_not", action });
  else if (card) change({ choice: null, notice: `${narrator.room(room)}. ${narrator.lines(card).at(-1)}` });
}

export function confirm() {
  if (state.choice && !state.game?.sent) act(state.choice);
}

export function cancel() {
  change({ choice: null, notice: "" });
}

/** @param {ActionJson} action If it is not legal, the server says why. */
export function act(action) {
  const { game, words } = state;
  if (!game || !isConnected()) return;
  if (game.sent) return change({ notice: words.say("connection.in_flight") });
  if (!allows(game, action)) return ask({ type: "why_not", action });
  live?.send({ type: "act", n: numberIn(game.view), action });
  change({ game: { ...game, sent: action }, notice: "" });
}

/**
 * @param {string} text
 * @returns {boolean} Whether it is on its way.
 */
export function chat(text) {
  if (!state.game || !text.trim() || !isConnected()) return false;
  live?.say(state.game, text);
  return true;
}

/** The player has read what they missed. */
export function catchUp() {
  if (state.game) change({ game: caughtUp(state.game) });
}

export function askForHint() {
  cancel();
  ask({ type: "hint" });
}

/** @param {number} [strength] The computer's, from now on. */
export function offerRematch(strength) {
  catchUp();
  ask({ type: "rematch", strength, wait: true });
}

/** It also withdraws a table that nobody has joined. */
export function callOff() {
  ask({ type: "call_off" });
}

/** @param {string} link It holds the seat's token, so it goes only where the token does. */
export function askForQrCode(link) {
  ask({ type: "qr", link });
}

export function tellOfNoConnection() {
  change({ notice: state.words.say("connection.not_now") });
}

/** @param {Request} request */
function ask(request) {
  if (isConnected()) live?.send(request);
}

function isConnected() {
  if (state.connection !== "open") tellOfNoConnection();
  return state.connection === "open";
}
