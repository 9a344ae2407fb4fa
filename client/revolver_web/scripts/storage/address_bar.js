/**
 * A table is an entry of its own in the tab's history, so Back leads to the first screen and Forward to the game.
 * The entry holds the seat, out of sight, so a reload finds it even where storage is refused.
 * "Your record" is an entry too, and so is a replay from it.
 */
import { alertedGameIn, codeIn, deviceLinkIn, seatIn } from "../language/links.js";

/** @import { Create } from "../protocol.js" */
/** @import { SavedSeat } from "./seats.js" */

/** @typedef {{code: string, seat: SavedSeat | null}} Place A watcher has no seat. */
/** @typedef {{server: string, entry: Create}} Opening A table that was asked for, with no answer yet. */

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

/** @param {boolean} areShown */
export function showStandings(areShown) {
  history.pushState(null, "", areShown ? "#standings" : location.pathname);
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
  if (placeInHistory()) {
    history.replaceState(entry, "", `#${place.code}`);
  } else {
    showNoPlace();
    history.pushState(entry, "", `#${place.code}`);
  }
}

export function showNoPlace() {
  history.replaceState(null, "", isAmongStandings() ? "#standings" : location.pathname);
}

/** @param {Opening} opening It is kept until the tab shows another place. */
export function keepOpening(opening) {
  history.replaceState({ opening }, "");
}

/** @param {string | null} game The key of the one that is replayed. */
export function showPastGames(game = null) {
  if (pastGamesInHistory()?.game !== game) history.pushState({ record: { game } }, "", location.pathname);
}

/** @typedef {{journalOpen: boolean, isChatting: boolean | undefined}} BeforeReload */

/** @param {BeforeReload} beforeReload How the table looked, as the page reloads itself. */
export function noteReload(beforeReload) {
  history.replaceState({ ...history.state, beforeReload }, "");
}

/** @returns {BeforeReload | undefined} It is there until the table is shown again. */
export const beforeReload = () => history.state?.beforeReload;
