/**
 * A table is an entry of its own in the tab's history, so Back leads to the first screen and Forward to the game.
 * The entry holds the seat, out of sight, so a reload finds it even where storage is refused.
 * "Your record" is an entry too, and so is a replay from it. An invitation stays beneath a lesson or a watcher's place.
 */
import { alertedGameIn, codeIn, deviceLinkIn, seatIn } from "../language/links.js";

/** @import { Create } from "../protocol.js" */
/** @import { SavedSeat } from "./seats.js" */

/**
 * @typedef {object} Place
 * @property {string} code
 * @property {SavedSeat | null} seat A watcher has none.
 * @property {string | null} [invitedTo] The table that waits for the player while they take this lesson.
 */
/** @typedef {{server: string, entry: Create}} Opening A table that was asked for, with no answer yet. */

/** Whether a step back is known to stay within this page. */
let hasEntryBeneath = false;

/**
 * @param {object | null} entry
 * @param {string} [address] By default, the same.
 */
function push(entry, address) {
  history.replaceState({ ...history.state, isBeneath: true }, "");
  history.pushState(entry, "", address);
  hasEntryBeneath = true;
}

/** @param {string} fragment */
const addressOf = (fragment) => (fragment ? `#${fragment}` : location.pathname);

/** Slips a spare entry beneath the tab's first, so that Back can close a dialog and not leave the page. */
export function catchNextBack() {
  if (hasEntryBeneath || placeInHistory() || pastGamesInHistory()) return;
  const entry = history.state;
  history.replaceState({ isSpare: true }, "");
  push(entry);
}

/** Whether the tab has just stepped back, as opposed to following a link. */
export const hasSteppedBack = () => Boolean(history.state?.isBeneath);

/** @param {string} fragment Of what is on show. The tab has moved, and goes on back if it is at a spare entry. */
export function passSpareEntry(fragment) {
  hasEntryBeneath = false;
  if (!history.state?.isSpare) return;
  showNoPlace(fragment);
  history.back();
}

/** @returns {Place | null} */
export const placeInHistory = () => (history.state?.code ? history.state : null);

/**
 * @param {string | undefined} server
 * @returns {Opening | null}
 */
export function openingInHistory(server) {
  const opening = history.state?.opening;
  return opening && opening.server === server ? opening : null;
}

/** @returns {{game: string | null} | null} */
export const pastGamesInHistory = () => history.state?.record ?? null;

export const isAtWall = () => /^#wall\/?$/i.test(location.hash);

/** Whether the tab shows the standings, or a table that it came to from them and will leave for them. */
export const isAmongStandings = () =>
  /^#standings\/?$/i.test(location.hash) || Boolean(history.state?.standings);

/** @param {string} fragment It is empty for the first screen. */
export function showAddress(fragment) {
  push(null, addressOf(fragment));
}

export const codeInAddress = () => codeIn(location.hash);

/** A private link's seat, which is then no longer in the address bar, nor in the tab's history. */
export function takeSeatFromAddress() {
  const seat = seatIn(location.hash);
  if (seat) showNoPlace();
  return seat;
}

export const alertedGameInAddress = () => alertedGameIn(location.hash);

/** A device link, which then leaves the address bar too. */
export function takeDeviceLinkFromAddress() {
  const link = deviceLinkIn(location.hash);
  if (link) showNoPlace();
  return link;
}

/** @param {Place} place */
export function showPlace(place) {
  const entry = { ...place, standings: isAmongStandings() };
  const address = addressOf(place.invitedTo ?? place.code);
  if (placeInHistory()) return history.replaceState(entry, "", address);
  if (place.seat && !place.invitedTo) showNoPlace();
  push(entry, address);
}

/** @param {string} fragment What is shown instead. By default, it is what the player came from. */
export function showNoPlace(
  fragment = isAmongStandings() ? "standings" : (placeInHistory()?.invitedTo ?? ""),
) {
  history.replaceState(null, "", addressOf(fragment));
}

/** @param {Opening} opening It is kept until the tab shows another place. */
export function keepOpening(opening) {
  history.replaceState({ opening }, "");
}

/** @param {string | null} game The key of the one that is replayed. */
export function showPastGames(game = null) {
  if (pastGamesInHistory()?.game !== game) push({ record: { game } }, location.pathname);
}

/** @typedef {{journalOpen: boolean, isChatting: boolean | undefined}} BeforeReload */

/** @param {BeforeReload} beforeReload How the table looked, as the page reloads itself. */
export function noteReload(beforeReload) {
  history.replaceState({ ...history.state, beforeReload }, "");
}

/** @returns {BeforeReload | undefined} It is there until the table is shown again. */
export const beforeReload = () => history.state?.beforeReload;
