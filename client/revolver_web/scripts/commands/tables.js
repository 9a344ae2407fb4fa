/** Coming to a table, and leaving it. */

import { isTimed, seatedAt } from "../game/game.js";
import { isSeatOf, termsInFull } from "../game/your_games.js";
import { CODE_LENGTH } from "../generated.js";
import { codeIn, deviceLinkIn, OWN_PAGE, pageIn, seatIn } from "../language/links.js";
import { ask, connected, ownKey, speakAs } from "../live/player.js";
import { askPlayer } from "../live/questions.js";
import { clearSeat, isUnknownSeat, ownerOf, seatsHere } from "../live/seat_keeper.js";
import { enter, leaveTable, live } from "../live/table.js";
import { askServer } from "../net/server.js";
import { change, listedGames, state } from "../state.js";
import {
  alertedGameInAddress,
  codeInAddress,
  isAmongStandings,
  keepOpening,
  openingInHistory,
  pastGamesInHistory,
  placeInHistory,
  showAddress,
  showNoPlace,
  showPastGames,
  takeDeviceLinkFromAddress,
  takeSeatFromAddress,
} from "../storage/address_bar.js";
import { newSecret } from "../storage/keys.js";
import { prefer } from "../storage/preferences.js";
import { lessonsBegun } from "../storage/seats.js";
import { becomePlayer, keepPassword } from "./player.js";
import { followDeviceLink, request, tell } from "./profile.js";
import { followPastGames } from "./replaying.js";

/** @import { Create } from "../protocol.js" */
/** @import { YourGame } from "../game/your_games.js" */
/** @import { LinkedSeat } from "../state.js" */
/** @import { SavedSeat } from "../storage/seats.js" */

const RETRY_MS = 2000;

/** @type {{code: string, isAlert: boolean} | null} What the address bar names, until the player's list has come. */
let wanted = null;

/** Asks the server who it is, since saved seats go by that, and shows what the address bar names. */
export async function arrive() {
  const [linked, deviceLink] = [takeSeatFromAddress(), takeDeviceLinkFromAddress()];
  const { server, trouble } = await askServer();
  change({ server });
  followAddressBar(linked, deviceLink);
  change({ trouble });
}

/**
 * No link takes a seat by itself. A seat that this browser holds is taken up again.
 * @param {LinkedSeat | null} linked
 */
export function followAddressBar(linked = takeSeatFromAddress(), deviceLink = takeDeviceLinkFromAddress()) {
  const { game, words, connection } = state;
  const place = placeInHistory();
  const opening = openingInHistory(state.server?.id);
  const invitedTo = place ? (place.invitedTo ?? null) : codeInAddress();
  const alerted = alertedGameInAddress();
  const code = alerted ?? invitedTo;
  const seat = place ? place.seat : seatToResume(invitedTo);
  const leavesClock = game && seatedAt(game) && isTimed(game) && connection !== "taken_over";
  if (!pastGamesInHistory()) change({ pastGames: null });
  change({ period: isAmongStandings() ? (state.period ?? "tonight") : null });
  wanted = null;
  if (invitedTo !== state.invitedTo) change({ invitedTo, invitation: null });
  leaveTable();
  change({ notice: leavesClock ? words.say("home.clock_runs_on") : "" });
  void askAboutLink(linked);
  if (deviceLink) void linkThisDevice(deviceLink);
  if (pastGamesInHistory()) void followPastGames();
  else if (seat) resume(seat);
  else if (place) watch(place.code);
  else if (opening) enter(opening.entry, opening.server);
  else if (code) wanted = { code, isAlert: code === alerted };
  openWanted();
}

/** @param {import("../language/links.js").DeviceLink} link Its game is opened as an alert's is. */
function linkThisDevice({ secret, code }) {
  return followDeviceLink(secret, () => {
    wanted = code ? { code, isAlert: true } : null;
    openWanted();
  });
}

/** Opens the game that an invitation or an alert names, once it is known to be the player's. */
export function openWanted() {
  const { isListening, player, games, server, words } = state;
  if (!wanted || !isListening || (player && !games)) return;
  const { code, isAlert } = wanted;
  wanted = null;
  queueMicrotask(() => {
    if (isAlert) showNoPlace();
    if (state.connection !== "none" || openOwn(code, isAlert) || !isAlert) return;
    if (player) enter({ type: "resume", code }, server?.id);
    else change({ notice: `${words.say("profile.not_known")} ${words.say("player.how_to_link")}` });
  });
}

/**
 * @param {string} code
 * @param {boolean} evenIfFree A table with a free seat is otherwise left to be joined, as from a second tab.
 * @returns {boolean} Whether the table is the player's, or this browser's.
 */
function openOwn(code, evenIfFree) {
  const own = listedGames().filter((entry) => entry.code === code);
  const entry = own.find(({ your_move }) => your_move) ?? own[0];
  const saved = entry ? seatsHere().find((seat) => isSeatOf(seat, entry)) : seatToResume(code, evenIfFree);
  const isFree = entry?.phase === "waiting" && !entry.invited && !entry.challenged;
  if (entry ? isFree && !evenIfFree : !saved || saved.gone) return false;
  void openSeat(entry ?? { code }, saved);
  return true;
}

/** @param {string} code Of a table at which the player waits for a guest. */
export function returnToOwnTable(code = state.invitedTo ?? "") {
  openOwn(code, true);
}

/** @param {YourGame} game */
export function openGame({ entry, saved }) {
  if (saved?.gone) clearSeat(saved);
  else void openSeat(entry, saved);
}

/**
 * @param {YourGame["entry"]} entry A challenge shows its terms first.
 * @param {SavedSeat | undefined} saved
 */
async function openSeat(entry, saved) {
  const { code, seat, invited, lobby, opponent } = entry;
  const { words, server } = state;
  if (!invited) {
    comeAway();
    return saved ? resume(saved) : enter({ type: "resume", code, seat }, server?.id);
  }
  const text = ["challenge.asks", termsInFull(words, entry), lobby ? "challenge.shown" : "challenge.private"];
  const answer = await askPlayer(text, ["challenge.accept", "challenge.decline"], { name: opponent ?? "" });
  if (answer === "challenge.accept") accept(code);
  if (answer === "challenge.decline") await decline(entry);
}

/** Leaves the table or the record that is on show, so that nothing of it, such as a draft, comes along. */
function comeAway() {
  if (!state.game && !state.pastGames) return;
  if (state.pastGames) showNoPlace();
  change({ pastGames: null });
  leaveTable();
}

/** @param {string} code Of a challenge to the player. */
export function accept(code) {
  comeAway();
  enter({ type: "join", code, name: state.name, token: newSecret() }, state.server?.id);
}

/** @param {YourGame["entry"]} entry Its challenge, or its offer of a rematch, is turned down or taken back. */
export async function decline({ code, invited, challenged, opponent, rematch, seat }) {
  if (!(await request({ type: "decline", code }))) return;
  const ofRematch = rematch === seat ? "rematch.taken_back.you" : "rematch.declined.you";
  tell(invited ? "challenge.declined" : challenged ? "challenge.taken_back" : ofRematch, {
    name: opponent ?? "",
  });
}

/** @param {LinkedSeat | null} linked Its seat is looked at, and the player asked, before it is taken. */
async function askAboutLink(linked) {
  change({ linked });
  while (linked && state.linked === linked) {
    await connected();
    const { code, token } = linked;
    const answer = await ask({ type: "peek", code, token });
    if (state.linked !== linked) return;
    if (answer?.type === "peek" && state.server)
      change({ linked: { code, token, found: { server: state.server.id, opponent: answer.opponent } } });
    else if (answer?.type === "error" && isUnknownSeat(answer))
      change({ linked: null, notice: state.words.say("linked.unknown") });
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {boolean} isWanted */
export function answerAboutLink(isWanted) {
  const { linked } = state;
  change({ linked: null });
  if (isWanted && linked?.found)
    resume({ server: linked.found.server, code: linked.code, token: linked.token });
}

/** @param {string} fragment `standings`, or nothing for the first screen. Back returns from there. */
export function goToScreen(fragment) {
  showAddress(fragment);
  followAddressBar();
}

/** @param {string} code Its invitation takes the place of the lesson or the table on show. */
export function showInvitation(code) {
  showNoPlace(code);
  followAddressBar();
}

/** @param {number} lesson One that was left half way goes on from there. */
export async function takeLesson(lesson) {
  const saved = lessonsBegun()[lesson];
  if (saved && saved !== "over" && saved.server === state.server?.id) {
    await connected();
    const peek = await ask({ type: "peek", code: saved.code, token: saved.token });
    if (peek?.type === "peek" && peek.phase !== "over") return resume(saved);
  }
  return openTable({ lesson });
}

export function openPastGames() {
  showPastGames();
  followAddressBar();
}

/**
 * @param {Pick<Create, "clock" | "days" | "notebook" | "strength" | "lesson" | "lobby" | "for">} terms
 * @param {string} typed The player's name. Practice needs none, and a lesson makes no player.
 */
export async function openTable(terms, typed = state.name) {
  if (typed.trim() && !terms.lesson && (await becomePlayer(typed)) === "nobody") return;
  const name = typed.trim() || state.words.say("home.player");
  const isForFriend = terms.lobby !== undefined;
  const server = state.server?.id;
  // If an earlier request's answer was lost, its token leads to that table, and not to a second.
  const earlier = isForFriend ? openingInHistory(server) : null;
  /** @type {Create} */
  const entry = { type: "create", name, token: earlier?.entry.token ?? newSecret(), ...terms };
  if (isForFriend) {
    if (!terms.for) prefer({ lobby: terms.lobby === true });
    if (server) keepOpening({ server, entry });
  }
  enter(entry, earlier?.server);
}

/** @param {string} code Of a table in the lobby. */
export function pick(code) {
  change({ picked: code });
}

/**
 * @param {string} typed A code or a link.
 * @param {string} name
 */
export async function join(typed, name = state.name) {
  const deviceLink = deviceLinkIn(typed);
  const code = checkedCode(typed);
  const linked = code && seatIn(typed);
  if (!code) return;
  if (deviceLink) return linkThisDevice(deviceLink);
  if (linked) return askAboutLink(linked);
  if (openOwn(code, false) || (await becomePlayer(name)) === "nobody") return;
  if (!openOwn(code, false)) enter({ type: "join", code, name: state.name, token: newSecret() });
}

/** @param {string} typed A code or a link. */
export function watch(typed) {
  const code = checkedCode(typed);
  if (code) enter({ type: "watch", code });
}

/** @param {SavedSeat} saved The tab takes the name of the player whose seat it is. */
function resume(saved) {
  const { server, code, token, seat } = saved;
  const owner = ownerOf(saved);
  if (owner && owner.id !== ownKey()?.id) speakAs(owner.name);
  enter({ type: "resume", code, token, seat }, server);
}

/** @param {string | null} typed For the server that asked, and no other. Null if the player would rather not. */
export function givePassword(typed) {
  const server = state.server?.id;
  keepPassword(typed);
  if (!typed && openingInHistory(server)) showNoPlace();
  if (typed && live) enter(live.entry);
  else if (live) leaveTable();
}

/** A proxy in front of the server shows its own form at the page's address. */
export function signIn() {
  location.reload();
}

/** @param {boolean} isCopied Whether the invitation's link has reached the clipboard. */
export function tellOfCopy(isCopied) {
  change({ notice: state.words.say(isCopied ? "invitation.copied" : "invitation.selected") });
}

export function leave() {
  if (pastGamesInHistory()) return history.back();
  showNoPlace();
  followAddressBar();
}

/** @param {string} typed */
function checkedCode(typed) {
  const asTyped = typed.length >= CODE_LENGTH ? typed : null; // the server knows other layouts
  const code = codeIn(typed) ?? asTyped;
  const page = pageIn(typed);
  const isElsewhere = page && page !== pageIn(OWN_PAGE) && page !== pageIn(state.server?.page ?? "");
  if (code && !isElsewhere) return code;
  change({ notice: state.words.say(code ? "home.other_server" : "home.needs_code") });
  return null;
}

/**
 * @param {string | null} code The tab's own player's seat comes first, and then one that the server has.
 * @param {boolean} evenIfFree
 */
function seatToResume(code, evenIfFree = false) {
  /** @param {SavedSeat} seat */
  const isFree = ({ opponent, challenged, seq }) => !opponent && !challenged && seq !== undefined;
  const seats = seatsHere().filter((seat) => seat.code === code && (evenIfFree || !isFree(seat)));
  const known = seats.filter(({ gone }) => !gone);
  return known.find(({ player }) => player === ownKey()?.id) ?? known[0] ?? seats[0];
}
