/**
 * The player's connection, which stays open apart from any table. It speaks for the tab's player, if there is one,
 * and keeps `player`, `games`, `lobby`, `standings` and `invitation` up to date in the state.
 */
import { seatedAt } from "../game/game.js";
import { Line } from "../net/line.js";
import { passwords } from "../net/server.js";
import { change, changeServer, state } from "../state.js";
import { renameResults } from "../storage/finished_games.js";
import { findKey, saveKey } from "../storage/keys.js";
import { nameTab, prefer } from "../storage/preferences.js";

/** @import { Games, Hello, Message, Player, Request } from "../protocol.js" */
/** @import { LineEvent } from "../net/line.js" */
/** @import { Server } from "../net/server.js" */
/** @import { State } from "../state.js" */
/** @import { SavedKey } from "../storage/keys.js" */

/** @type {{[request: string]: string}} The answers whose type is not the request's own. */
const ANSWERS = {
  hello: "player",
  rename: "player",
  adopt: "adopted",
  decline: "declined",
  sign_out: "signed_out",
  enter_standings: "standings",
};

const line = new Line(greet, read);
/** @type {{type: string, settle: (answer: Message | null) => void}[]} The oldest first. */
const unanswered = [];
/** @type {(() => void)[]} */
const awaitingLine = [];
/** @type {number | null} */
let standingsSince = null;

addEventListener("online", () => line.wake());
document.addEventListener("visibilitychange", () => document.hidden || line.wake());

/** Dials, and then dials again whenever the connection is lost. */
export function connect() {
  lose();
  void line.dial();
}

/** @returns {Promise<void>} Once the server has answered, and has said whether it knows the player. */
export const connected = () =>
  new Promise((resolve) => (line.isOpen ? resolve() : awaitingLine.push(resolve)));

/**
 * @param {Request} request
 * @returns {Promise<Message | null>} Its answer or its refusal. Null if there is no connection.
 */
export function ask(request) {
  if (!line.isOpen) return Promise.resolve(null);
  line.send(request);
  return new Promise((settle) => unanswered.push({ type: request.type, settle }));
}

/** @param {string | undefined} server A key with no name may be one whose link's answer was lost. */
export const ownKey = (server = state.server?.id) => findKey(server, state.name) ?? findKey(server, "");

/** @param {string} name Of the person who uses this tab from now on. */
export function speakAs(name) {
  const before = ownKey();
  if (name !== state.name) nameAs(name);
  if (ownKey()?.key === before?.key) return;
  change({ player: null, games: null });
  connect();
}

/**
 * @param {SavedKey} saved
 * @param {Pick<Hello, "name" | "new" | "link">} how The key is to become a player's.
 */
export async function sayHello(saved, how) {
  if (saved.server !== state.server?.id) return null;
  const answer = await ask({ type: "hello", key: saved.key, password: passwords.get(saved.server), ...how });
  if (answer?.type !== "player") return answer;
  const name = how.link ? answer.name : saved.name;
  const { server, key } = saved;
  saveKey({ server, key, name, id: answer.id, knownAs: answer.name, linkedAt: how.new ? 0 : undefined });
  nameAs(name);
  welcome(answer);
  followLists();
  return answer;
}

/** @param {number | null} since In seconds since 1970, or 0 for all time. Null stops following them. */
export function followStandings(since) {
  if (since === standingsSince) return;
  standingsSince = since;
  change({ standings: null });
  if (since === null && !isLocked()) void ask({ type: "standings", password: givenPassword() });
  else followLists();
}

/** Asks for the lists anew, as after a password is given. Someone with a seat has no use for the lobby. */
export function followLists() {
  const password = givenPassword();
  if (isSeated(state)) change({ lobby: null });
  if (!line.isOpen) return;
  if (isLocked()) return change({ lobby: "locked", standings: null });
  void ask({ type: "tables", password, follow: !isSeated(state) });
  if (standingsSince !== null) void ask({ type: "standings", password, since: standingsSince, follow: true });
}

/**
 * @param {State} state
 * @param {State} before
 */
export function followLobbyUnlessSeated(state, before) {
  if (isSeated(state) !== isSeated(before)) queueMicrotask(followLists);
}

/**
 * Asks about an invitation whenever it comes on show.
 * @param {State} now
 * @param {State} before
 */
export async function followInvitation(now, before) {
  const code = invitationToAskAbout(now);
  if (!code || code === invitationToAskAbout(before)) return;
  const answer = await ask({ type: "invitation", code, password: givenPassword() });
  if (state.invitedTo === code && (answer?.type === "invitation" || answer?.type === "error"))
    change({ invitation: answer });
}

/** @param {State} state Where there is a password, the lobby shows that it is right, so no guess is spent here. */
function invitationToAskAbout({ invitedTo, connection, isListening, server, lobby }) {
  const isAdmitted = !server?.has_password || (lobby !== null && lobby !== "locked");
  return isListening && isAdmitted && connection === "none" && invitedTo;
}

/** @param {State} state */
const isSeated = ({ game }) => Boolean(game && seatedAt(game));

const givenPassword = () => passwords.get(state.server?.id ?? "");

export function isLocked() {
  const { server, player } = state;
  return Boolean(server?.has_password && !passwords.has(server.id) && (!player || player.needs_password));
}

/** @param {string} name */
function nameAs(name) {
  nameTab(name);
  prefer({ name });
  change({ name });
}

/**
 * @param {Server} server
 * @returns {Request[]} The answer to the ping opens the line.
 */
function greet(server) {
  changeServer(server);
  const saved = ownKey(server.id);
  if (!saved) change({ player: null, games: null, isUnknown: false });
  return saved ? [{ type: "hello", key: saved.key }, { type: "ping" }] : [{ type: "ping" }];
}

/** @param {LineEvent} event */
function read(event) {
  if (event.type === "lost") return lose(event.trouble);
  if (event.type === "sent_away") {
    change({ player: null, games: null, notice: state.words.say("player.was_signed_out") });
    return connect();
  }
  const asked = settle(event);
  if (event.type === "pong" && !line.isOpen) open();
  if (event.type === "player" && asked !== "hello") welcome(event);
  if (event.type === "games") listGames(event);
  if (event.type === "tables" && !isSeated(state)) change({ lobby: event });
  if (event.type === "standings" && event.since === standingsSince) change({ standings: event });
  if (event.type !== "error") return;
  if (event.code === "unknown_key") change({ player: null, games: null, isUnknown: Boolean(ownKey()?.id) });
  else if (!line.isOpen) line.failed(null);
  else if (event.code === "wrong_password" && asked !== "hello") {
    const wasGiven = passwords.delete(state.server?.id ?? "");
    change({ lobby: "locked", password: wasGiven && state.lobby === "locked" ? "wrong" : state.password });
  }
}

/**
 * @param {Message} frame
 * @returns {string | undefined} The type of the request that it answers, if it answers one.
 */
function settle(frame) {
  const place = unanswered.findIndex(({ type }) =>
    frame.type === "error" ? type === (frame.about ?? type) : frame.type === (ANSWERS[type] ?? type),
  );
  const [asked] = place < 0 ? [] : unanswered.splice(place, 1);
  asked?.settle(frame);
  return asked?.type;
}

function open() {
  line.opened();
  change({ isListening: true, ...(state.connection === "none" && { trouble: null }) });
  followLists();
  for (const resolve of awaitingLine.splice(0)) resolve();
}

/** @param {State["trouble"]} trouble At a table, its own connection tells of that. */
function lose(trouble = null) {
  for (const { settle } of unanswered.splice(0)) settle(null);
  change({ isListening: false, ...(trouble && state.connection === "none" && { trouble }) });
}

/** @param {Games} games A device that has just been linked needs no telling of that. */
function listGames(games) {
  const saved = ownKey();
  if (saved?.id && saved.linkedAt === undefined) saveKey({ ...saved, linkedAt: games.linked_at ?? 0 });
  change({ games, listedAt: performance.now(), ...(!state.games && { olderGames: [] }) });
}

/** @param {Player} player They may have changed their name, on any device. */
function welcome(player) {
  const saved = ownKey();
  if (saved && saved.knownAs !== player.name) {
    const name = saved.id || !saved.name ? player.name : saved.name;
    saveKey({ ...saved, name, id: player.id, knownAs: player.name });
    if (saved.id) void renameResults(saved.name, name);
    nameAs(name);
  }
  change({ player, isUnknown: false, ...(player.id !== state.player?.id && { games: null, tells: null }) });
}
