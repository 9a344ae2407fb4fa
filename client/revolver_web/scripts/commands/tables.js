/** Coming to a table, and leaving it. */
import {
  codeInAddress,
  keepOpening,
  openingInHistory,
  placeInHistory,
  recordInHistory,
  showNoPlace,
  showRecord,
  takeSeatFromAddress,
} from "../kept/address_bar.js";
import { prefer, preferences } from "../kept/preferences.js";
import { forgetSeat, seatsAt } from "../kept/seats.js";
import { CODE_LENGTH, codeIn, seatIn } from "../language/codes.js";
import { enter, live, stand } from "../live.js";
import { change, state } from "../store.js";

/** @import { Create } from "../protocol.js" */
/** @import { SavedSeat } from "../kept/seats.js" */
/** @import { LinkedSeat } from "../store.js" */

/** @type {string | null} It is asked for once a visit, and never stored. */
export let password = null;

addEventListener("popstate", () => followAddressBar());
addEventListener("online", () => live?.wake());
addEventListener("pageshow", (event) => event.persisted && live?.wake());
document.addEventListener("visibilitychange", () => document.hidden || live?.wake());

/**
 * No link takes a seat by itself. A seat that this browser holds is taken up again.
 * @param {LinkedSeat | null} linked
 */
export function followAddressBar(linked = takeSeatFromAddress()) {
  const place = placeInHistory();
  const opening = openingInHistory(state.server?.id);
  const invitedTo = codeInAddress();
  const seat = place ? place.seat : savedSeatAt(invitedTo);
  const inRecord = recordInHistory();
  change({ record: inRecord && state.record });
  stand();
  change({ invitedTo, linked, inRecord, peeks: {}, awaited: 0 });
  if (seat) resume(seat);
  else if (place) watch(place.code);
  else if (opening) enter({ ...opening.entry, password }, opening.server);
}

export function openRecord() {
  showRecord();
  followAddressBar();
}

/**
 * @param {string} typed
 * @returns {boolean} Whether it will do as a name.
 */
export function giveName(typed) {
  const name = typed.trim();
  const isVisible = /[^\p{Other}\p{Separator}\p{Mark}\p{Default_Ignorable_Code_Point}\u2800]/u.test(name);
  if (isVisible) prefer({ name });
  change({ notice: isVisible ? "" : state.words.say("home.needs_name") });
  return isVisible;
}

/** @param {Pick<Create, "clock" | "notebook" | "strength" | "lesson" | "lobby">} terms */
export function openTable(terms) {
  const name = preferences().name || state.words.say("home.player");
  const isForFriend = terms.lobby !== undefined;
  const server = state.server?.id;
  // If an earlier request's answer was lost, its token leads to that table, and not to a second.
  const earlier = isForFriend ? openingInHistory(server) : null;
  /** @type {Create} */
  const entry = { type: "create", name, token: earlier?.entry.token ?? newToken(), ...terms };
  if (isForFriend) {
    prefer({ lobby: terms.lobby === true });
    if (server) keepOpening({ server, entry });
  }
  enter({ ...entry, password }, earlier?.server);
}

/** @param {string} code Of a table in the lobby. */
export function pick(code) {
  change({ picked: code });
}

/** @param {string} typed A code or a link. */
export function join(typed) {
  const code = checkedCode(typed);
  const seat = savedSeatAt(code);
  const linked = code && seatIn(typed);
  if (linked) change({ linked });
  else if (seat) resume(seat);
  else if (code) enter({ type: "join", code, name: preferences().name, password, token: newToken() });
}

/** @param {string} typed A code or a link. */
export function watch(typed) {
  const code = checkedCode(typed);
  if (code) enter({ type: "watch", code, password });
}

/** @param {SavedSeat} seat */
export function resume({ server, code, token }) {
  enter({ type: "resume", code, token }, server);
}

/** @param {SavedSeat} seat */
export function clearSeat(seat) {
  forgetSeat(seat);
  change({ seats: seatsAt(seat.server) });
}

export function askForPassword() {
  change({ password: "asked" });
}

/** The lobby was not opened by it. */
export function refusePassword() {
  password = null;
  change({ lobby: "locked", password: state.lobby === "locked" ? "wrong" : null });
}

/** @param {string | null} typed Null if the player would rather not. */
export function givePassword(typed) {
  password = typed;
  if (!typed && openingInHistory(state.server?.id)) showNoPlace();
  if (typed && live && live.entry.type !== "resume") enter({ ...live.entry, password });
  else stand();
}

/** @param {boolean} isCopied Whether the invitation's link has reached the clipboard. */
export function tellOfCopy(isCopied) {
  change({ notice: state.words.say(isCopied ? "invitation.copied" : "invitation.selected") });
}

export function leave() {
  if (recordInHistory()) return history.back();
  showNoPlace();
  followAddressBar();
}

/** @param {string} typed */
function checkedCode(typed) {
  const asTyped = typed.length >= CODE_LENGTH ? typed : null; // the server knows other layouts
  const code = seatIn(typed)?.code ?? codeIn(typed) ?? asTyped;
  const pages = [location.href, state.server?.page];
  const link = /https?:\/\/[^#\s]+/i.exec(typed)?.[0].toLowerCase();
  const isElsewhere = link && !pages.some((page) => page?.toLowerCase().startsWith(link));
  if (code && !isElsewhere) return code;
  change({ notice: state.words.say(code ? "home.other_server" : "home.needs_code") });
  return null;
}

/** @param {string | null} code */
function savedSeatAt(code) {
  return seatsAt(state.server?.id).find((seat) => seat.code === code && !seat.gone);
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
