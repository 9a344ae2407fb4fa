/**
 * What a seated player does. Every action takes two presses, so that no stray tap spends a turn:
 * an action and then its room, or else an action or a room and then Confirm.
 */

import { allows, isMyMove, isOpen, numberIn, owedIn, roomsFor, seatedAt } from "../game/game.js";
import { caughtUp } from "../game/log.js";
import { LONGEST_CHAT } from "../generated.js";
import { live } from "../live/table.js";
import { asShown, change, listedGames, state } from "../state.js";
import { setMuted } from "../storage/preferences.js";
import { showDeviceLink } from "./profile.js";
import { tryAction } from "./replaying.js";

/** @import { ActionJson, Request } from "../protocol.js" */

/** @param {ActionJson["kind"]} kind */
export function chooseAction(kind) {
  const { game } = asShown(state);
  const choice = game && isOpen(game, { kind }) ? { kind } : null;
  choose(choice);
  if (!choice) askWhyNot({ kind });
}

/** @param {string} room With no action chosen, it is a move there, or else a look at its card. */
export function chooseRoom(room) {
  const { game, choice, examined } = asShown(state);
  if (!game) return;
  const owed = owedIn(game);
  const action = { kind: owed ?? "move", room };
  if (choice && !choice.room && roomsFor(game, choice.kind).length > 0) return act({ ...choice, room });
  if (allows(game, action)) return choose(action);
  change({ choice: null, notice: "", film: null, examined: room === examined ? null : room });
  if (owed && room !== examined) askWhyNot(action);
}

export function confirm() {
  if (state.choice) act(state.choice);
}

export function cancel() {
  choose(null);
}

/** @param {ActionJson | null} choice */
function choose(choice) {
  change({ choice, examined: null, notice: "" });
}

/** @param {ActionJson} action If it is not legal, the server says why. */
export function act(action) {
  const { game, words } = state;
  if (state.replay?.puzzle) return tryAction(action);
  if (!game || !isConnected()) return;
  if (game.sent) return change({ notice: words.say("connection.in_flight") });
  if (!allows(game, action)) return askWhyNot(action);
  live?.send({ type: "act", n: numberIn(game.view), action });
  change({ game: { ...game, sent: action }, choice: null, notice: "" });
}

/** @param {ActionJson} action */
function askWhyNot(action) {
  if (state.replay?.puzzle) tryAction(action);
  else ask({ type: "why_not", action });
}

/** @param {string | null} room To name if the opponent listens. Null takes it back. */
export function answerAhead(room) {
  cancel();
  ask({ type: "answer_ahead", room });
}

export function claimWin() {
  ask({ type: "claim_win" });
}

/** Time has passed, which shows in how much of it is left. */
export function noteTime() {
  change({});
}

export function toggleMute() {
  const { game } = state;
  const opponent = game && "opponent" in game.view && game.view.opponent;
  if (!opponent) return;
  setMuted(opponent.name, !game.isMuted);
  change({ game: { ...game, isMuted: !game.isMuted }, chatNotice: "" });
}

/** @param {string} draft What the field for chat now holds. */
export function typeChat(draft) {
  if (state.game) live?.type(state.game, draft);
}

export function sendChat() {
  const { game, words, connection } = state;
  if (!game?.draft.trim()) return;
  if ([...game.draft].length > LONGEST_CHAT)
    change({ chatNotice: words.say("chat.too_long", { most: LONGEST_CHAT }) });
  else if (connection !== "open") change({ chatNotice: words.say("connection.not_now") });
  else live?.say(game);
}

/**
 * Holds back a draft such as `8` or `m8`, typed on the player's move. It would give a secret room away.
 * @returns {boolean} Whether it was held back. The Send button still sends it.
 */
export function holdsBackMove() {
  const { game, words } = state;
  const isMove = game !== null && isMyMove(game) && /^\s*(\p{Letter}?\s*[1-9۱-۹١-٩]\s*)+$/u.test(game.draft);
  if (isMove) change({ chatNotice: words.say("journal.looks_like_move") });
  return isMove;
}

/** The player has read what they missed. */
export function catchUp() {
  if (state.game) change({ game: caughtUp(state.game) });
}

/** Whether the player must be asked before a hint, which takes the game out of their usual tally. */
export const isFirstHint = () => state.game !== null && isMyMove(state.game) && !state.game.hinted;

export function askForHint() {
  cancel();
  if (state.game && isMyMove(state.game)) ask({ type: "hint" });
  else change({ notice: state.words.say("reason.not_your_turn") });
}

/** @param {number} [strength] The computer's, from now on. */
export function offerRematch(strength) {
  catchUp();
  ask({ type: "rematch", strength, wait: true });
}

/** It also takes back the player's own offer. */
export function declineRematch() {
  if (state.game) ask({ type: "decline", code: state.game.greeting.code });
}

/** It also withdraws a table that nobody has joined. */
export function callOff() {
  ask({ type: "call_off" });
}

/** A player's seat moves by a device link, so that either device can then be signed out. */
export function moveToAnotherDevice() {
  const seated = state.game && seatedAt(state.game);
  const own = listedGames().find(({ code, seat }) => code === seated?.code && seat === seated.seat);
  if (own) return void showDeviceLink(own.code);
  change({ showsPrivateLink: true });
  live?.askForQrCode();
}

/** @param {Request} request */
function ask(request) {
  if (isConnected()) live?.send(request);
}

function isConnected() {
  if (state.connection !== "open") change({ notice: state.words.say("connection.not_now") });
  return state.connection === "open";
}
