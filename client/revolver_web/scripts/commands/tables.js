/** Coming to a table, and leaving it. */
import { codeInAddress, placeInHistory, showNoPlace } from "../kept/address_bar.js";
import { prefer, preferences } from "../kept/preferences.js";
import { seatsAt } from "../kept/seats.js";
import { CODE_LENGTH, codeIn } from "../language/codes.js";
import { enter, live, stand } from "../live.js";
import { change, state } from "../store.js";

/** @import { Create } from "../protocol.js" */
/** @import { SavedSeat } from "../kept/seats.js" */

/** @type {string | null} It is asked for once a visit, and never stored. */
let password = null;

addEventListener("popstate", followAddressBar);
addEventListener("online", () => live?.wake());
addEventListener("pageshow", (event) => event.persisted && live?.wake());
document.addEventListener("visibilitychange", () => document.hidden || live?.wake());

/** An invitation takes no seat by itself. A seat that this browser holds is taken up again. */
export function followAddressBar() {
  const place = placeInHistory();
  const invitedTo = codeInAddress();
  const seat = place ? place.seat : savedSeatAt(invitedTo);
  stand();
  change({ invitedTo });
  if (seat) resume(seat);
  else if (place) watch(place.code);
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

/** @param {Pick<Create, "clock" | "notebook" | "strength" | "lesson">} terms */
export function openTable(terms) {
  const name = preferences().name || state.words.say("home.player");
  enter({ type: "create", name, password, token: newToken(), ...terms });
}

/** @param {string} typed A code or a link. */
export function join(typed) {
  const code = checkedCode(typed);
  const seat = savedSeatAt(code);
  if (seat) resume(seat);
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

/** @param {string | null} typed Null if the player would rather not. */
export function givePassword(typed) {
  password = typed;
  if (typed && live && live.entry.type !== "resume") enter({ ...live.entry, password });
  else stand();
}

/** @param {boolean} isCopied Whether the invitation's link has reached the clipboard. */
export function tellOfCopy(isCopied) {
  change({ notice: state.words.say(isCopied ? "invitation.copied" : "invitation.selected") });
}

export function leave() {
  showNoPlace();
  followAddressBar();
}

/** @param {string} typed */
function checkedCode(typed) {
  const code = codeIn(typed) ?? (typed.length >= CODE_LENGTH ? typed : null); // the server knows other layouts
  const pages = [location.href, state.server?.page];
  const link = /https?:\/\/[^#\s]+/i.exec(typed)?.[0].toLowerCase();
  const isElsewhere = link && !pages.some((page) => page?.toLowerCase().startsWith(link));
  if (code && !isElsewhere) return code;
  change({ notice: state.words.say(code ? "home.other_server" : "home.needs_code") });
  return null;
}

/** @param {string | null} code */
function savedSeatAt(code) {
  return seatsAt(state.server?.id).find((seat) => seat.code === code);
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
