/**
 * A table is an entry of its own in the tab's history, so Back leads to the first screen and Forward to the game.
 * The entry holds the seat, out of sight, so a reload finds it even where storage is refused.
 * The record is an entry too, and so is a replay from it.
 */
import { codeIn, seatIn } from "../language/codes.js";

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
export const recordInHistory = () => history.state?.record ?? null;

export const codeInAddress = () => codeIn(location.hash);

/** A private link's seat, which is then no longer in the address bar, nor in the tab's history. */
export function takeSeatFromAddress() {
  const seat = seatIn(location.hash);
  if (seat) showNoPlace();
  return seat;
}

/** @param {Place} place */
export function showPlace(place) {
  if (placeInHistory()) {
    history.replaceState(place, "", `#${place.code}`);
  } else {
    showNoPlace();
    history.pushState(place, "", `#${place.code}`);
  }
}

export function showNoPlace() {
  history.replaceState(null, "", location.pathname);
}

/** @param {Opening} opening It is kept until the tab shows another place. */
export function keepOpening(opening) {
  history.replaceState({ opening }, "");
}

/** @param {string | null} game The key of the one that is replayed. */
export function showRecord(game = null) {
  if (recordInHistory()?.game !== game) history.pushState({ record: { game } }, "", location.pathname);
}
