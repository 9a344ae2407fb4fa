/** Becoming a player, and challenging another. */
import { nameKey } from "../language/names.js";
import { connected, followLists, isLocked, ownKey, sayHello, speakAs } from "../live/player.js";
import { askPlayer } from "../live/questions.js";
import { passwords } from "../net/server.js";
import { change, state } from "../state.js";
import { newSecret, saveKey } from "../storage/keys.js";
import { seatsAt } from "../storage/seats.js";

/** @import { State } from "../state.js" */

/** @typedef {"player" | "guest" | "nobody"} Becoming A guest can play by a token, and nobody has backed out. */

/** @type {((isGiven: boolean) => void) | null} */
let awaitingPassword = null;
let attempts = 0;
let hasMetServer = false;

/**
 * @param {string} typed
 * @returns {boolean} Whether it will do as a name.
 */
export function checkName(typed) {
  const isVisible = /[^\p{Other}\p{Separator}\p{Mark}]/u.test(nameKey(typed));
  change({ notice: isVisible ? "" : state.words.say("home.needs_name") });
  return isVisible;
}

/**
 * Makes this tab the player with that name, and asks whatever that takes.
 * @param {string} typed
 * @returns {Promise<Becoming>}
 */
export async function becomePlayer(typed) {
  if (!checkName(typed)) return "nobody";
  const attempt = ++attempts;
  const name = typed.trim();
  speakAs(name);
  if (!state.isListening) change({ notice: state.words.say("home.connecting") });
  await connected();
  if (attempt !== attempts) return "nobody"; // a later press has taken its place
  change({ notice: "" });
  if (state.player) return "player";
  if (state.isUnknown) {
    const answers = ["player.start_afresh", "player.as_guest"];
    const answer = await askPlayer(["player.unknown", "player.how_to_link"], answers, { name });
    if (answer !== "player.start_afresh") return answer ? "guest" : "nobody";
  }
  return register(name);
}

/**
 * @param {string} name To be known by on this server.
 * @returns {Promise<Becoming>}
 */
async function register(name) {
  await connected();
  const server = state.server?.id ?? "";
  if (state.server?.has_password && !passwords.has(server) && !(await askForPassword())) return "nobody";
  const saved = { key: newSecret(), ...ownKey(), server, name: state.name };
  if (!saveKey(saved)) return "guest"; // a name whose key is lost with the tab could never be used again
  const answer = await sayHello(saved, { name, new: true });
  if (answer?.type === "player") return "player";
  if (answer?.type !== "error") return register(name);
  if (answer.code === "name_taken") return settleName(name, answer.suggestion ?? "");
  if (answer.code !== "wrong_password") return "guest";
  passwords.delete(server);
  return (await askForPassword("wrong")) ? register(name) : "nobody";
}

/**
 * @param {string} name Another player's, or this person's on another device.
 * @param {string} free
 * @returns {Promise<Becoming>}
 */
async function settleName(name, free) {
  const question = state.words.say("player.is_it_you", { name });
  const answers = ["player.it_is_me", "player.play_as", "player.another_name"];
  const answer = await askPlayer([question], answers, { name: free });
  if (answer === "player.play_as") return register(free);
  const isGuest =
    answer === "player.it_is_me" && (await askPlayer(["player.how_to_link"], ["player.as_guest"]));
  const saved = ownKey();
  if (saved) saveKey({ ...saved, isGuest: true });
  return isGuest ? "guest" : "nobody";
}

/**
 * @param {"asked" | "wrong"} password
 * @returns {Promise<boolean>} Whether one is given.
 */
export function askForPassword(password = "asked") {
  change({ password });
  return new Promise((resolve) => {
    awaitingPassword = resolve;
  });
}

/** @param {string | null} typed For the server that asked, and no other. Null if the player would rather not. */
export function keepPassword(typed) {
  if (typed && state.server) passwords.set(state.server.id, typed);
  change({ password: null });
  if (awaitingPassword) awaitingPassword(Boolean(typed));
  awaitingPassword = null;
  followLists();
}

/**
 * Shows the terms to choose for a challenge. Its table opens once they are chosen.
 * @param {{id: string, name: string, isShown?: boolean} | null} challenged Null closes the terms.
 */
export function challenge(challenged) {
  change({ challenged });
}

/** @param {string} typed It is remembered. A player changes only when something is done under another name. */
export function giveName(typed) {
  if (checkName(typed) && !state.player) speakAs(typed.trim());
}

/**
 * Makes a player of someone whose seats here are from before they were one, so that those are adopted.
 * @param {State} state
 */
export function meetServer({ isListening, connection, server, name, linked }) {
  if (hasMetServer || !isListening || connection !== "none" || linked || isLocked()) return;
  hasMetServer = true;
  const saved = ownKey();
  if (
    name &&
    !saved?.id &&
    !saved?.isGuest &&
    seatsAt(server?.id).some(({ player, gone }) => !player && !gone)
  )
    queueMicrotask(() => register(name));
}
